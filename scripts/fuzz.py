"""Fuzz one of Fracas's parsers with atheris. Install the `fuzz` extra first.

    python scripts/fuzz.py dice|commands|rosters|workbooks|encounters|imports [-max_total_time=60]

Anything but a FracasError is a fault. libFuzzer stops at the first, and keeps its input in a file.
"""

import io
import json
import os
import sys
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["fracas"]):
    import fracas
    from fracas.api import rosters
    from fracas.api.fight import AUTOPILOT, Fight
    from fracas.files.decoding import decode
    from fracas.play.language.lines import VERBS
    from fracas.play.record.imports import read_export
    from fracas.play.record.journal import MemoryJournal
    from fracas.play.session import Session

TESTS = Path(__file__).parent.parent / "tests"
GAMES = ("aspect", "axiom", "greytavern", "pathwalker")
FOLDER = Path(tempfile.mkdtemp())
os.environ["FRACAS_HOME"] = str(FOLDER)


def opened(texts: list[str]) -> Fight:
    journal = MemoryJournal()
    journal.texts = list(texts)
    return Fight(Session(journal, AUTOPILOT))


def dice(raw: bytes) -> None:
    rolled = fracas.roll(text := raw.decode("utf-8", "replace"), seed=1)
    assert fracas.roll(rolled.expression, seed=1).faces == rolled.faces
    if len(rolled.faces) < 6 and max(rolled.faces, default=0) < 50 and len(rolled.results) == 1:
        assert rolled.total in fracas.dice_odds(text).distribution


STARTS = [
    fracas.load(TESTS / "encounters" / f"{game}.yaml").start(seed=1, tactics="simple")
    for game in GAMES
]


def commands(raw: bytes) -> None:
    """The first byte picks the game."""
    fight = opened(STARTS[sum(raw[:1]) % 4]._session.journal.texts)
    for line in raw[1:].decode("utf-8", "replace").split("\n")[:5]:
        before = fight.version
        try:
            fight.do(line)
        except fracas.FracasError:
            assert fight.version == before
    fight.view(players=True)
    fight.actions()


def include(raw: bytes, name: str) -> None:
    (FOLDER / name).write_bytes(raw[1:])
    file, game = FOLDER / "fight.yaml", GAMES[sum(raw[:1]) % 4]
    file.write_text(f"ruleset: {game}\ninclude: {name}\nsides: {{A: {name}, B: [Foe x2]}}")
    fracas.load(file)


def roster(raw: bytes) -> None:
    include(raw, "party.csv")


WORKBOOK = zipfile.ZipFile(io.BytesIO(rosters.template("aspect", "xlsx")))
WORKSHEET = "xl/worksheets/sheet1.xml"


def workbooks(raw: bytes) -> None:
    """The input is the worksheet inside a sound archive, which random bytes would never be."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name in WORKBOOK.namelist():
            archive.writestr(name, raw if name == WORKSHEET else WORKBOOK.read(name))
    include(b"\0" + stream.getvalue(), "party.xlsx")


def encounters(raw: bytes) -> None:
    fracas.loads(decode(raw, "").text).start(seed=1).view()


EXPORTS = [file.read_text() for file in sorted((TESTS / "saved").glob("*.json"))]
JUNK = (None, True, -1, 0, 3, 10**30, 0.5, "", "x", "\ud800", [], [0], [[9]], {}, {"who": 0})


def imports(raw: bytes) -> None:
    """The input walks down a real export, and spoils what it comes to."""
    given = atheris.FuzzedDataProvider(raw)
    data = json.loads(given.PickValueInList(EXPORTS))
    for _ in range(given.ConsumeIntInRange(1, 2)):
        holder, key = data, "entries"
        while (
            isinstance(inner := holder[key], dict | list)
            and inner
            and given.ConsumeIntInRange(0, 7)
        ):
            keys = list(inner) if isinstance(inner, dict) else list(range(len(inner)))
            holder, key = inner, given.PickValueInList(keys)
        holder[key] = json.loads(json.dumps(given.PickValueInList(list(JUNK))))
    _, texts, _ = read_export(json.dumps(data), AUTOPILOT)
    fight = opened(texts)
    for line in ("", "", "next", "undo", "undo", "undo", "undo", "undo", "redo", "overrule roll 1"):
        with suppress(fracas.FracasError):
            fight.do(line)
            fight.view(players=True)
            fight.actions()
            fight.export("markdown", players=True)


def said() -> list[bytes]:
    found = []
    for index, fight in enumerate(STARTS):
        first, *_, last = fight.view().combatants
        lines = [f"{action.name} {last}" for action in fight.actions()[:8]]
        ends = ("", last, f"{first} 3", f"{last} x2 at=here", f"{first} until {last}")
        lines += [f"{word} {end}" for word in VERBS for end in ends]
        found += [bytes([index]) + line.encode() for line in lines]
    return found


TARGETS = {
    "dice": (
        dice,
        lambda: [
            *(b"4d6kh3", b"1d20+6 dex save adv", b"6d6>=5", b"d% - 2W6 # x", b"6x4d6 drop lowest"),
            *(b"max(1d6!,2d4ro<3)/2", b"(4dF[a]*2)>=3", b"2d6rr1 vs 7"),
        ],
    ),
    "commands": (commands, said),
    "rosters": (
        roster,
        lambda: [
            bytes([index]) + rosters.template(game, format)
            for index, game in enumerate(GAMES)
            for format in ("csv", "tsv")
        ],
    ),
    "workbooks": (workbooks, lambda: [WORKBOOK.read(WORKSHEET)]),
    "encounters": (encounters, lambda: [f.read_bytes() for f in (TESTS / "encounters").iterdir()]),
    "imports": (imports, lambda: [bytes(range(start, start + 40)) for start in range(50)]),
}

if __name__ == "__main__":
    if sys.argv[1:2] == [] or sys.argv[1] not in TARGETS:
        sys.exit(__doc__)
    target, seeds = TARGETS[sys.argv[1]]
    (corpus := FOLDER / "corpus").mkdir()
    for number, seed in enumerate(seeds()):
        (corpus / str(number)).write_bytes(seed)

    def one(raw: bytes) -> None:
        with suppress(fracas.FracasError):
            target(raw)

    atheris.Setup([sys.argv[0], str(corpus), "-timeout=20", *sys.argv[2:]], one)
    atheris.Fuzz()
