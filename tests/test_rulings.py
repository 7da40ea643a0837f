"""What holds of every game's rulings, and of those that are the game's own numbers."""

import json
from math import fsum
from random import Random

import pytest
from adepts import axiom
from games import pathwalker
from scene import ENCOUNTERS

import fracas
from fracas import rulesets
from fracas.analysis.simulation.rulings import _others
from fracas.api.games import game
from fracas.files.documents import parse_document

DUELS = {
    "aspect": ("Mira", "longsword", "Ogre"),
    "axiom": ("Kessa", "firebolt", "Prelate"),
    "greytavern": ("Tamsin", "shaming", "Magistrate"),
    "pathwalker": ("Brann", "axe", "Hexer"),
}
each_game = pytest.mark.parametrize("name", DUELS)


def limits(name):
    """The ends of each ruling that is a number, by its name at the table."""
    whole = rulesets.find(name).rulings.model_json_schema()

    def under(path, schema):
        schema = whole.get("$defs", {}).get(schema.get("$ref", "").rpartition("/")[2], schema)
        if "minimum" in schema:
            yield ".".join(path), (schema["minimum"], schema["maximum"])
        for key, inner in schema.get("properties", {}).items():
            yield from under((*path, key), inner)

    return dict(under((), whole))


def duel(name):
    data = parse_document((ENCOUNTERS / f"{name}.yaml").read_text(), name).data
    sides = {
        side: [sheet for sheet in sheets if sheet["name"] in DUELS[name]]
        for side, sheets in data["sides"].items()
    }
    return fracas.loads(json.dumps(data | {"sides": sides}))


@each_game
@pytest.mark.parametrize("mix", ["lowest", "highest", 1, 2, 3])
def test_any_mix_of_the_limits_has_odds_and_fights_that_end(name, mix):
    random = Random(f"{name} {mix}")
    pick = {"lowest": min, "highest": max}.get(mix, random.choice)
    values = {ruling: pick(ends) for ruling, ends in limits(name).items()}
    usual = duel(name)
    loaded = usual.changed(*(f"{ruling}={value}" for ruling, value in values.items()))
    try:
        odds = loaded.odds(*DUELS[name])
    except fracas.IllegalError as error:
        assert "takes" in str(error) or "costs" in str(error)
    else:
        assert all(fsum(own.loss.values()) == pytest.approx(1) for own in odds.after.values())
    assert loaded.simulate(1, seed=1, tactics="random", jobs=1).fights == 1

    fight = usual.start(seed=1)
    for ruling, value in values.items():
        fight.do(f"ruling {ruling} {value}")
    fight.do("auto all")
    for who in fight.view().combatants.values():
        assert all(0 <= who.tracks[track] <= full for track, full in who.full.items())


@each_game
def test_a_number_past_its_limits_is_refused(name):
    loaded = duel(name)
    for ruling, (low, high) in limits(name).items():
        for value in (low - 1, high + 1):
            with pytest.raises(fracas.FracasError, match=ruling.rpartition(".")[2]):
                loaded.changed(f"{ruling}={value}")


@each_game
def test_the_games_own_numbers_are_not_tried_and_are_reported_only_when_changed(name):
    stated = {ruling for ruling, info in game(name)["rulings"].items() if info["stated"]}
    loaded = duel(name)
    assert not stated & {other.path[0] for other in _others(loaded._trial("", None))}
    ruling = min(stated & set(limits(name)))
    for own, named in ((loaded, set()), (loaded.changed(f"{ruling}+=1"), {ruling})):
        assert stated & set(own.simulate(1, seed=1, tactics="simple", jobs=1).rulings) == named
        assert stated <= set(own.rulings)


def test_health_follows_a_ruling_that_changes_its_maximum():
    scene = pathwalker({"life": None}, {"life": None}).do("damage Foe 1")

    def lives(base):
        scene.do(f"ruling base_life {base}")
        return [scene[name].tracks["life"] for name in ("Ann", "Foe")]

    assert [lives(10), lives(1), lives(3)] == [[14, 6], [5, 5], [7, 5]]
    assert "changes Ann's full life from 5 to 7" in scene.text
    scene = axiom(foe={"health": None}).do("ruling base_health 2")
    assert (scene["Foe"].tracks["health"], scene["Imp"].tracks["health"]) == (5, 30)


@each_game
def test_the_games_page_gives_each_numbers_true_default_and_limits(name):
    page = (ENCOUNTERS.parent.parent / f"docs/games/{name}.md").read_text(encoding="utf-8")
    for ruling, info in game(name)["rulings"].items():
        if info["stated"] and info["allowed"]:
            assert f"| `{ruling}` | {info['default']} | {info['allowed']} |" in page
