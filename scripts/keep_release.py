"""Store what users store, as this release writes it, for the tests of every later one.

    python scripts/keep_release.py

It fills a data folder in each game, and writes it to `tests/saved/release-VERSION` with its exports
and with what this release shows for them. It never writes over a release that is there.
"""

import gzip
import json
import os
import sqlite3
import sys
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import fracas
from fracas import rulesets
from fracas.api import links
from fracas.api.kept import conditions, deleted, encounters, house_rules, shelves
from fracas.api.saved import database_file
from fracas.files.rewriting import rewritten

ROOT = Path(__file__).resolve().parent.parent
RELEASE = ROOT / "tests" / "saved" / f"release-{fracas.__version__.rpartition('.')[0]}"
#: How many of the last inputs of each fight are undone for the record.
UNDONE = 5


def examples(game: str) -> list[Path]:
    return sorted((ROOT / "src/fracas/rulesets" / game / "examples").glob("*.yaml"))


def take_an_input(fight: fracas.Fight, chance: Random) -> None:
    """The first answer to a question; or any action that has a target; or the end of the turn."""
    if fight.view().prompt:
        fight.do("")
        return
    actions = [action for action in fight.actions() if action.targets]
    chance.shuffle(actions)
    for action in actions:
        with suppress(fracas.FracasError):
            fight.do(f'"{action.name}" "{action.targets[0]}"')
            return
    fight.do("next")


def play(fight: fracas.Fight, inputs: int, chance: Random) -> None:
    for _ in range(inputs):
        if fight.view().outcome is None:
            take_an_input(fight, chance)
    while fight.view().prompt:
        fight.do("")


def reply_to(prompt: Any) -> str:
    return " ".join(map(str, prompt.dice)) if prompt.dice else ""


def stop_in_a_step(fight: fracas.Fight, chance: Random) -> None:
    """With real dice, at the second prompt of an action if it has one, and else at its first."""
    fight.do("dice typed")
    while fight.view().prompt is None and fight.view().outcome is None:
        take_an_input(fight, chance)
    if prompt := fight.view().prompt:
        fight.do(reply_to(prompt))
        if fight.view().prompt is None:
            fight.do("undo")


def single_fights(game: str, chance: Random) -> None:
    for seed, file in enumerate(examples(game)):
        fight = fracas.load(file).start(save=f"{game} {file.stem}", seed=seed)
        play(fight, 4 + 3 * seed, chance)
        stop_in_a_step(fight, chance)
        links.of_fight(fight)
    fracas.delete_fight(fracas.copy_fight(fight.name or "", f"{game} deleted").name or "")


def keep_house_rules(game: str) -> str:
    """One ruling turned the other way, and one condition. Returns their name."""
    rulings = rulesets.find(game).rulings().model_dump()
    name = next(name for name, value in rulings.items() if isinstance(value, bool))
    soaked = {"soaked": {"rolls": {"all": -1}}}
    data = {"ruleset": game, "rulings": {name: not rulings[name]}, "conditions": soaked}
    return house_rules.put(f"our-{game}", rewritten("", data), replacing=False).name


def campaign(game: str, chance: Random) -> None:
    """One fight that is over, the time after it, and one that the GM has changed much."""
    casts = {file: list(fracas.load(file).sides.values()) for file in examples(game)}
    file = max(casts, key=lambda own: len(casts[own][0]))
    (first, second, *_, last), (foe, *_) = casts[file][:2]
    own = fracas.new_campaign(fracas.load(file), f"Žižka's {game}")
    own.use_house_rules(keep_house_rules(game))
    prepared = [own.prepare(own.draft(file.read_text(encoding="utf-8"))) for _ in range(3)]
    own.unprepare(prepared[-1])
    encounters.discard(prepared.pop())
    fight = own.start(prepared[0], name=f"{game} first", seed=1)
    links.of_fight(fight)
    links.seat_link(fight, [first, second])
    play(fight, 8, chance)
    for line in ("note They parley.", "secret It is a trick.", f'negotiate "{foe}"', "end"):
        fight.do(line)
    own.keep_foe(foe, name="Old Rival")
    for line in ("rest", f'absent "{last}"', f'item "{first}" salve ends poisoned, 2 uses'):
        own.do(line)
    fight = own.start(prepared[1], name=f"{game} second", seed=2)
    play(fight, 3, chance)
    party = fight.view().combatants[first].side
    for line in (
        "define rattled: -1 attack",
        "keep rattled",
        f'tag "{second}" rattled for 3 rounds',
        "place the well",
        "ground the well cover",
        f'goal "{party}" hold 9',
        f'hide "{foe}"',
        f'rename "{first}" Zoë',
        "note This is undone.",
        "undo",
    ):
        fight.do(line)
    shelves.keep(game, "bestiary", shelf_sheet(file, foe), replacing=None)


def shelf_sheet(file: Path, name: str) -> dict[str, Any]:
    member = next(own for own in fracas.load(file)._setup.members if own.name == name)
    return {"name": "Kept foe", **member.sheet.data()}


def moment(fight: fracas.Fight) -> dict[str, Any]:
    return {"view": asdict(fight.view()), "undoes": fight.undoes}


def shown_fight(saved: fracas.SavedFight) -> dict[str, Any]:
    fight = fracas.resume(saved.id)
    text = fight.export("json")
    write(f"exports/{saved.id}.json.gz", text)
    shown = {
        "listed": asdict(saved),
        **moment(fight),
        "players_view": asdict(fight.view(players=True)),
        "log": [[line.kind, line.text] for line in fight.log()],
        "players_log": [[line.kind, line.text] for line in fight.log(players=True)],
        "undo": [],
    }
    # The rest changes the fight, so it is done on a copy in a folder of its own.
    with TemporaryDirectory() as scratch, patch.dict(os.environ, FRACAS_HOME=scratch):
        copy = fracas.import_fight(text)
        if prompt := copy.view().prompt:
            copy.do(reply_to(prompt))
            shown["next"] = {"reply": reply_to(prompt), **moment(copy)}
            copy.do("undo")
        while copy.undoes and len(shown["undo"]) < UNDONE:
            copy.do("undo")
            shown["undo"].append(moment(copy))
    return shown


def shown_campaign(saved: fracas.SavedCampaign) -> dict[str, Any]:
    own = fracas.open_campaign(saved.id)
    write(f"campaigns/{saved.id}.json.gz", own.export())
    journals = {"journal": own.journal(), "players_journal": own.journal(players=True)}
    return {"view": asdict(own.view()), **journals}


def shown() -> dict[str, Any]:
    games, fights = rulesets.names(), fracas.fights()
    tokens = [
        links.gm_link(),
        *(k for own in fights for k in links.of_fight(fracas.resume(own.id))),
    ]
    return {
        "fights": {saved.name: shown_fight(saved) for saved in fights},
        "deleted_fights": [asdict(saved) for saved in fracas.fights(deleted=True)],
        "campaigns": {saved.name: shown_campaign(saved) for saved in fracas.campaigns()},
        "copies": [asdict(copy) for copy in fracas.dated_copies()],
        "links": {
            link.token: {"role": link.role, "fight": link.fight, "seats": link.seats}
            for link in tokens
        },
        "encounters": {
            own["name"]: encounters.read(own["name"]).text for own in encounters.listing()
        },
        "deleted_files": [own.id for own in deleted.listing()],
        "house_rules": {name: house_rules.read(name).text for name in house_rules.files()},
        "shelves": {game: shelves.sheets(game, "bestiary") for game in games},
        "conditions": {
            game: {own.name: own.rules for own in conditions.listing(game)} for game in games
        },
    }


def write(name: str, text: str) -> None:
    (RELEASE / name).parent.mkdir(exist_ok=True)
    (RELEASE / name).write_bytes(gzip.compress(text.encode(), mtime=0))


def main() -> None:
    if RELEASE.exists():
        sys.exit(f"{RELEASE} is there already, and a release's data is never written again.")
    RELEASE.mkdir()
    os.environ["FRACAS_HOME"] = str(RELEASE / "home")
    for game in rulesets.names():
        single_fights(game, Random(1))
        campaign(game, Random(2))
    write("shown.json.gz", json.dumps(shown()))
    with closing(sqlite3.connect(database_file())) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    database_file().with_suffix(".lock").unlink()


if __name__ == "__main__":
    main()
