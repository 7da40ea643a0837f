"""A sheet's notes, which are the GM's alone."""

import json

import pytest
from games import walker

import fracas
from fracas import rulesets
from fracas.files.documents import parse_document
from fracas.files.rewriting import rewritten
from fracas.rulesets.pathwalker.game import Pathwalker

FIGHT = """\
ruleset: pathwalker
sides:
  Party:
    - {name: Ann, life: 9, traits: {might: 3}, weapons: {axe: {trait: might}}}
  Foes:
    - name: Newt
      life: 4
      powers: {spit: {range: far}}
      notes: NOTES
"""


LINES = "Fears fire.\n\n  - has the key #2"


def notes_in(fight):
    return {name: who.notes for name, who in fight.view().combatants.items() if who.notes}


def notes_of(written):
    return notes_in(fracas.loads(FIGHT.replace("NOTES", written)).start()).get("Newt", "")


def encounter(party, foes, **keys):
    return json.dumps({"ruleset": "pathwalker", "sides": {"Party": party, "Foes": foes}, **keys})


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Afraid of fire", "Afraid of fire"),
        ("", ""),
        ("12", "12"),
        ("see room #3", "see room #3"),
        ("wary  # ask Bo", "wary"),
        ("|\n        One: a #1\n\n          two  \n", "One: a #1\n\n  two"),
        ("[one, two]", "one\ntwo"),
        (r'"a\r\nb\e[2J"', "a\nb\\x1b[2J"),
        ("x" * 10_000, "x" * 10_000),
    ],
    ids=lambda text: text[:20],
)
def test_notes_are_read_as_written(written, read):
    assert notes_of(written) == read


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("x" * 10_001, "at most 10,000 characters"),
        ("{fears: fire}", "Expected text"),
        ("see room #3 for more", "After # comes a comment"),
    ],
    ids=lambda text: text[:20],
)
def test_notes_that_cannot_be_read_are_refused_at_their_line(written, cause):
    with pytest.raises(fracas.EncounterError, match=cause) as caught:
        notes_of(written)
    assert [problem.line for problem in caught.value.problems] == [9]


def test_notes_follow_a_sheet_through_use_and_add(tmp_path):
    sheets = [walker("Newt", notes=LINES), walker("Toad", notes="Slow")]
    (tmp_path / "pond.json").write_text(json.dumps(sheets))
    foes = ["Newt", {"use": "Newt", "name": "King", "notes": "Vain"}]
    (tmp_path / "a.json").write_text(encounter([walker("Ann")], foes, include="pond.json"))
    fight = fracas.load(tmp_path / "a.json").start(seed=1)
    for line in (
        "set Newt notes This one limps",
        "add Newt",
        "add Toad side=Foes",
        'add Toad notes="A prince"',
        "add Heir use=King",
    ):
        fight.do(line)
    assert notes_in(fight) == {
        "Newt": "This one limps",
        "Newt 2": LINES,
        "King": "Vain",
        "Heir": "Vain",
        "Toad": "Slow",
        "Toad 2": "A prince",
    }


def test_notes_are_saved_exported_and_carried_on():
    first = fracas.loads(encounter([walker("Ann", notes=LINES)], [walker("Newt")]))
    fight = first.start(save="pond", seed=1)
    later = fracas.loads(encounter([walker("Bo")], [walker("Toad")]))
    for each in (
        fracas.resume("pond"),
        fracas.import_fight(fight.export("json")),
        later.start(after=fight),
        fracas.loads(fracas.new_campaign(fight).draft()).start(),
    ):
        assert notes_in(each) == {"Ann": LINES}


@pytest.mark.parametrize("old", ["none", "|\n        one\n        two", '"quoted"', "[a, b]"])
@pytest.mark.parametrize(
    "new", [LINES, "a\n# b\nc\n", "```yaml\nx: 1\n```", "it's [open\n\tand: #1", "ünï\n“Hi”", "12"]
)
def test_the_editor_writes_notes_as_they_were_typed(old, new):
    text = "# Mine.\n" + FIGHT.replace("NOTES", old)
    data = parse_document(text, "").data
    data["sides"]["Foes"][0]["notes"] = new
    written = rewritten(text, data)
    assert notes_in(fracas.loads(written).start()) == {"Newt": new.strip()}
    assert "# Mine." in written


def test_a_game_whose_sheet_has_notes_of_its_own_still_gets_them(monkeypatch):
    class Sheet(Pathwalker.sheet):
        notes: int = 0

    monkeypatch.setattr(rulesets.find("pathwalker"), "sheet", Sheet)
    fight = fracas.loads(FIGHT.replace("NOTES", "3")).start(seed=1)
    fight.do("set Newt notes += 1")
    fight.do("add Newt")
    assert [who.sheet.notes for who in fight._session.live.state.sides[1]] == [4, 3]
    assert notes_in(fight) == {}
