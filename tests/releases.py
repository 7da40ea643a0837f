"""Comparing what a release showed for its stored data with what is shown now."""

import re
from dataclasses import asdict

ROW = (
    "side",
    "status",
    "tracks",
    "full",
    "place",
    "initiative",
    "active",
    "done",
    "hidden",
    "auto",
)


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def recorded_part(now, then):
    """What `now` has under the keys of `then`, so that it may gain others."""
    return {key: now[key] for key in then}


def clock_gist(words):
    # The turn that is being taken was once counted in a number.
    words = words.replace("next turn", "turn, 2")
    return bool(words), re.findall(r"\d+|start|scene|short|long|rest", words)


def facts(view):
    """What a view says, without the wording that is made anew each time."""
    view = view if isinstance(view, dict) else asdict(view)
    rows, prompt = view["combatants"], view["prompt"]
    effects = {name for row in rows.values() for name, _ in row["effects"]}
    return {
        **{key: view[key] for key in ("title", "round", "actor", "winner")},
        "over": view["outcome"] is not None,
        "prompt": prompt and (prompt["who"], prompt["name"], list(prompt["dice"])),
        "order": list(rows),
        **{(who, key): row[key] for who, row in rows.items() for key in ROW},
        # A track that has come since must stand at 0.
        **{
            (who, "tracks"): {name: n for name, n in row["tracks"].items() if n or name != "stress"}
            for who, row in rows.items()
        },
        **{
            (who, "effects"): [(name, clock_gist(clock)) for name, clock in row["effects"]]
            for who, row in rows.items()
        },
        **{
            (who, "zones"): {name for name in effects if f"in {name}" in row["remark"]}
            for who, row in rows.items()
        },
    }


def assert_stands_at(fight, moment):
    assert facts(fight.view()) == facts(moment["view"])
    assert fight.undoes == moment["undoes"]


def assert_as_saved(fight, saved):
    assert_stands_at(fight, saved)
    assert facts(fight.view(players=True)) == facts(saved["players_view"])
    for players, stored in ((False, saved["log"]), (True, saved["players_log"])):
        lines = [[line.kind, line.text] for line in fight.log(players=players)]
        # Opening may add a notice, as of a key that has lost its meaning.
        assert [line for line in lines if line in stored] == stored
        assert "Damaged" not in dict(lines)
