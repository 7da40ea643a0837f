"""Rosters in and out, and the shorthands for included sheets."""

import datetime
import io
import json
import zipfile
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rostering import workbook

import fracas
from fracas import rulesets
from fracas.api import rosters
from fracas.api.games import examples
from fracas.files.rosters.reading import read_roster
from fracas.files.rosters.writing import FORMATS, write_roster

CLEAN = (
    "name,life,traits.might,weapons.axe.trait,powers.spark.range\n"
    "Zoë,10,4,might,\n"
    "No,7,,,far\n"
    "1:30,5,3,might,near\n"
)
SHEETS = [
    {"name": "Zoë", "life": 10, "traits": {"might": 4}, "weapons": {"axe": {"trait": "might"}}},
    {"name": "No", "life": 7, "powers": {"spark": {"range": "far"}}},
    {
        "name": "1:30",
        "life": 5,
        "traits": {"might": 3},
        "weapons": {"axe": {"trait": "might"}},
        "powers": {"spark": {"range": "near"}},
    },
]
ROWS = [line.split(",") for line in CLEAN.splitlines()]


@pytest.fixture
def load(tmp_path):
    def load(content, name="party.csv", party=None, ruleset="pathwalker", foes="[{name: Foe}]"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        sides = f"sides:\n  Party: {party or name}\n  Foes: {foes}\n"
        file = tmp_path / "fight.yaml"
        file.write_text(f"ruleset: {ruleset}\ninclude: {name}\n{sides}", encoding="utf-8")
        return fracas.load(file)

    return load


def party(loaded):
    members = (m for m in loaded._setup.members if m.side == loaded._setup.sides[0])
    return [{"name": member.name, **member.sheet.data()} for member in members]


def problems(load, *args, **keys):
    with pytest.raises(fracas.EncounterError) as caught:
        load(*args, **keys)
    return [
        str(problem).replace(problem.file, Path(problem.file).name) if problem.file else ""
        for problem in caught.value.problems
    ]


FORMS = {
    "clean": CLEAN,
    "bars": "\n".join(f"|{'|'.join(row)}|" for row in [ROWS[0], ["---", "--:"], *ROWS[1:]]),
    "a note first": "\n".join(
        ",".join([n, *r]) for n, r in zip(["notes", "# of arrows", "", ""], ROWS, strict=True)
    ),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "sep": "sep=;\r\n" + CLEAN.replace(",", ";"),
    "quoted": "\n".join(",".join(f'"{cell}"' for cell in row) for row in ROWS),
    "spaces": "\n".join(" , ".join(f' "{cell}"' for cell in row) for row in ROWS),
    "no-break": CLEAN.replace(",", "\xa0,\u202f"),
    "curly": CLEAN.replace("Zoë", "“Zoë”").replace("far", "‘far’"),
    "case": CLEAN.replace("name,life,traits.might", "NAME,Life,Traits.Might").replace("far", "Far"),
    "short": CLEAN.replace("traits.", "").replace("weapons.", ""),
    "bom": "\ufeff" + CLEAN,
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16, no mark": CLEAN.encode("utf-16-le"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "decomposed": CLEAN.replace("ë", "e\u0308").replace("10", "\u200b10"),
    "title": "The party; third session, by name\n\n" + CLEAN,
    "gaps": "\n,,,\n".join(",," + ",,".join(row) + ",," for row in ROWS),
    "numbers": CLEAN.replace(",10,4", ",10.0,4D").replace(",7,", ",+7,-").replace(",5,", ",５,"),
    "decimal commas": CLEAN.replace(",", ";").replace(";10;", ";10,0;"),
    "notes": CLEAN.replace("range\n", "range,Notes,# XP\n").replace("far\n", 'far,"a\nb",4\n'),
    "capitals": CLEAN.partition("\n")[0].upper() + "\n" + CLEAN.partition("\n")[2],
    "fenced": f"```csv\n{CLEAN}```",
    "comments": CLEAN.replace("No,", "# The casters\nNo,"),
    "header again": CLEAN.replace("No,", CLEAN.partition("\n")[0] + "\nNo,"),
    "turned": "\n".join(",".join(column) for column in zip(*ROWS, strict=True)),
    "whole tables": "name,life,traits,weapons,powers\nZoë,10,might: 4,{axe: {trait: might}},\n"
    "No,7,,,spark: {range: far}\n1:30,5,might: 3,axe: {trait: might},spark: {range: near}",
}


@pytest.mark.parametrize("form", FORMS)
def test_a_roster_as_people_save_it(form, load):
    assert party(load(FORMS[form])) == SHEETS


def test_a_workbook_as_people_make_it(load):
    rows = [["The party"], [], *(["", *row] for row in ROWS[:3])]
    rows[3][2:4] = [10.0, 3.9999999999999996]
    timed = [ROWS[0], [datetime.time(1, 30), 5, *ROWS[3][2:]]]

    def change(book):
        book["Tab 3"]["A2"].number_format = "h:mm"
        book["Tab 4"].sheet_state = "hidden"
        book["Tab 1"]["XFD900"].number_format = "0"

    content = workbook(rows, [["Loot", 5]], timed, [ROWS[0], ["Old"]], change=change)
    assert party(load(content, "party.xlsx")) == SHEETS


def test_a_value_that_is_merged_over_rows_is_each_rows(load):
    rows = [["name", "life"], ["Ann", 9], ["Bo", ""]]
    content = workbook(rows, change=lambda book: book["Tab 1"].merge_cells("B2:B3"))
    assert [sheet["life"] for sheet in party(load(content, "party.xlsx"))] == [9, 9]


def test_cells_that_cannot_be_trusted_are_named(load):
    rows = [["name", "life"], ["A", "=2+2"], ["B", "#REF!"], ["C", datetime.date(2026, 1, 2)]]
    found = problems(load, workbook([*rows, ["D", 2.5]]), "party.xlsx")
    assert [text.partition(": ")[0] for text in found] == [
        f"party.xlsx, cell Tab 1!B{row}" for row in range(2, 6)
    ]
    for text, why in zip(
        found, ("no saved result", "#REF!", "a date", "whole number"), strict=True
    ):
        assert why in text


def test_all_of_a_rosters_mistakes_come_at_once_each_with_its_cell(load):
    text = (
        "name;life;mite;axe.trait;Life;spark.range\n"
        "Ann;ten;;might\n"
        "Bo;1.000;;mihgt\n"
        ";4\n"
        "Ann;4\n"
        "Cy;4;;;;;9\n"
    )
    expected = [
        ("line 1, column C", "Did you mean 'traits.might'"),
        ("line 1, column E", "given twice; first at B"),
        ("line 1, column F", "could be weapons.spark.range or powers.spark.range"),
        ("line 2, column B", "Expected a whole number, and found 'ten'"),
        ("line 3, column B", "thousands in some countries"),
        ("line 3, column D", "Did you mean 'might'"),
        ("line 4, column B", "needs a `name`"),
        ("line 5, column A", "also a sheet in"),
        ("line 6, column G", "no header above it"),
    ]
    with pytest.raises(fracas.EncounterError) as caught:
        load(text)
    found = list(map(str, caught.value.problems))
    assert len(found) == len(expected), found
    for problem, (place, why) in zip(found, expected, strict=True):
        assert f"party.csv, {place}: " in problem
        assert why in problem


@pytest.mark.parametrize(
    ("content", "name", "why"),
    [
        ("name,life\nAnn,4\nTotal,4", "a.csv", "line 3, column A: This looks like a sum"),
        (
            "name,life\nAnn,4\nParty total,4\nBo,3",
            "a.csv",
            "line 3, column A: This looks like a sum",
        ),
        ("name,life\nUNDEAD,\nAnn,4", "a.csv", "line 2, column A: This is only a name"),
        (
            'name\tlife\tnotes\nA\t3\t"\nB\t4\t"\nC\t5\tx',
            "a.tsv",
            'line 2: A " here takes the rows',
        ),
        ('name,life,notes\nA,3,"tall\nB,4,short\nC,5,6 ft 2"', "a.csv", "down to line 4"),
        (",,now\nname,might,life\nAnn,3,2", "a.csv", "line 1, column C: Headers take one row"),
        (
            "name,weapons.axe,axe.trait\nAnn,no,might",
            "a.csv",
            "column B: weapons.axe: This says no",
        ),
        (workbook(ROWS, [["Called", "Life"], ["Bo", 4]]), "a.xlsx", "'Tab 2' has no `name`"),
        ("name,axe.trait,weapons.axe.range\nAnn,,far", "a.csv", "line 2, column B: Ann: weapons"),
        ("life,might\n4,4", "a.csv", "with `name` among them"),
        ('name,life\n"Ann,4\nBo,5', "a.csv", "line 2: A cell that starts with"),
        ("name,life\n" + "".join(f"N{n},4\n" for n in range(5001)), "a.csv", "5,000 rows"),
        ("name" + ",x" * 1000, "a.csv", "1,000 columns"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "a.xls", "Save it as xlsx or CSV"),
        (workbook(ROWS)[:900], "a.xlsx", "damaged"),
    ],
    ids=range(15),
)
def test_a_roster_that_cannot_be_read(content, name, why, load):
    assert why in " ".join(problems(load, content, name))


@pytest.mark.parametrize(
    ("part", "why"),
    [(b" " * 10_000_001, "unpacked"), (b"<!DOCTYPE a [<!ENTITY b 'c'>]>", "DOCTYPE")],
    ids=["bomb", "entity"],
)
def test_a_workbook_cannot_explode(part, why, load):
    stream = io.BytesIO(workbook(ROWS))
    with zipfile.ZipFile(stream, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", part)
    assert why in problems(load, stream.getvalue(), "a.xlsx")[0]


def test_a_row_can_use_another_and_an_encounter_can_change_it(load):
    text = "name,use,life,might\nWolf,,6,4\nAlpha,wolf,9,\n"
    loaded = load(text, party="[{use: Alpha, traits: {swiftness: 5}}]")
    assert party(loaded) == [{"name": "Alpha", "life": 9, "traits": {"might": 4, "swiftness": 5}}]


def test_lists_and_named_things_in_cells(load):
    text = 'name,talents,powers.spark,powers.glow\nAnn,"Brave, Quick",x,no\n'
    assert party(load(text)) == [
        {"name": "Ann", "talents": {"Brave": {}, "Quick": {}}, "powers": {"spark": {}}}
    ]


def test_no_takes_away_what_a_used_sheet_has(load):
    text = "name,use,powers,powers.spark,talents.Brave\nAnn,,glow,yes,yes\nBo,Ann,,no,no\n"
    ann, bo = party(load(text))
    assert (list(ann["powers"]), list(ann["talents"])) == (["glow", "spark"], ["Brave"])
    assert (list(bo["powers"]), bo["talents"]) == (["glow"], {})


@pytest.mark.parametrize(
    ("cell", "resists"),
    [("fire\ncold", ["fire", "cold"]), ("None", []), ("[rock and roll]", ["rock and roll"])],
)
def test_a_list_in_a_cell(cell, resists, load):
    text = f'name,hp,evasion,resists\nAnn,5,10,"{cell}"'
    keys = {"ruleset": "aspect", "foes": "[{use: Ann, name: Foe}]"}
    assert party(load(text, **keys))[0]["resists"] == resists
    assert "Put commas between" in problems(load, text.replace(cell, "fire/cold"), **keys)[0]


def test_a_number_merged_across_is_each_columns(load):
    def change(book):
        book["Tab 1"].merge_cells("B2:C2")
        book["Tab 1"]["A2"].number_format = "000"

    content = workbook([["name", "might", "charm"], [7, 4]], change=change)
    assert party(load(content, "a.xlsx")) == [{"name": "007", "traits": {"might": 4, "charm": 4}}]


def test_a_turned_roster_may_have_a_name_that_is_a_key(load):
    assert load("name,Brann,Sage\nlife,10,7\nmight,3,4").sides["Party"] == ("Brann", "Sage")


@pytest.mark.parametrize("kind", FORMATS)
def test_names_that_look_like_no_combatant_come_back(kind, load):
    sheets = [{"name": "# 1", "life": 3}, {"name": "Extra"}, {"name": "Total", "life": 4}]
    assert (
        party(load(write_roster(rulesets.find("pathwalker"), sheets, kind), f"a.{kind}")) == sheets
    )


BEASTS = "name,life,count\nGoblin,3,9\nOgre,9,\nUnit X3,1,\nNo,1,\n"


@pytest.mark.parametrize(
    "side",
    [
        "[Goblin x3, Ogre]",
        "[goblin X 3, Ogre x1]",
        "[Goblin ×3, 1 Ogre]",
        "[3x Goblin, Ogre]",
        "[Goblin (x3), Ogre]",
        "[{3: Goblin}, Ogre]",
        "\n    - 3: Goblin\n    - 1: Ogre",
        "\n    3: Goblin\n    1: Ogre",
        "{Goblin: 3, Ogre: 1}",
    ],
)
def test_shorthands(side, load):
    assert load(BEASTS, party=side).sides["Party"] == ("Goblin 1", "Goblin 2", "Goblin 3", "Ogre")


def test_a_whole_name_is_no_shorthand(load):
    assert load(BEASTS, party="[Unit X3, No, Unit X3 x2]").sides["Party"] == (
        "Unit X3",
        "No",
        "Unit X3 2",
        "Unit X3 3",
    )


@pytest.mark.parametrize(
    ("side", "why"),
    [
        ("[Gobln x3]", "fight.yaml, line 4: No included sheet is called 'Gobln'. Did you mean"),
        ("[Goblin x0]", "the least is 1"),
        ("[Goblin x501]", "the most is 500"),
        ("{name: Ann}", "Start each combatant with"),
    ],
)
def test_a_shorthand_that_is_refused(side, why, load):
    assert why in problems(load, BEASTS, party=side)[0]


def test_a_roster_is_no_encounter(tmp_path):
    with pytest.raises(fracas.EncounterError, match=r"include: party\.csv"):
        fracas.load(tmp_path / "party.csv")


def read_back(rules, content):
    document = read_roster(content, "out", rules)
    assert document.problems == []
    return document.data


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("example", [example["name"] for example in examples()])
def test_every_shipped_side_comes_back_from_a_roster(example, format):
    encounter = fracas.load(example)
    setup = encounter._setup
    for side in setup.sides:
        rows = read_back(setup.rules, rosters.roster(encounter, side, format))
        kinds = {member.kind: member for member in setup.members if member.side == side}
        assert [row["name"] for row in rows] == list(kinds)
        for row, member in zip(rows, kinds.values(), strict=True):
            own = {key: row[key] for key in row if key in setup.rules.sheet.model_fields}
            sheet = setup.rules.sheet.model_validate(own)
            assert sheet.model_dump() == member.sheet.model_dump()


@pytest.mark.parametrize("format", FORMATS)
def test_odd_names_and_each_rows_order_of_attacks_come_back(format, load):
    axe, bow = {"axe": {"trait": "might"}}, {"St. Elmo's, bow": {"trait": "sage"}}
    sheets = [
        {"name": "=1+1", "weapons": axe | bow, "powers": {"spark": {}}},
        {"name": '影 "x"; y', "powers": {"spark": {}}, "weapons": {"axe": {"trait": "sage"}}},
        {"name": "-", "life": 3, "weapons": {"club": {"trait": "might"}} | axe},
    ]
    content = write_roster(rulesets.find("pathwalker"), sheets, format)
    loaded = load(content, f"out.{format}")
    assert party(loaded) == sheets
    fight = loaded.start(seed=1)
    firsts = [fight.actions(name)[0].name for name in loaded.sides["Party"]]
    assert firsts == ["axe", "spark", "club"]
    if format == "xlsx":
        assert openpyxl.load_workbook(io.BytesIO(content)).active["A2"].data_type == "s"
    else:
        assert b"\n'=1+1" in content


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("game", ["aspect", "axiom", "greytavern", "pathwalker"])
def test_each_template_can_be_included_as_it_is(game, format, load):
    content = rosters.template(game, format)
    first = read_back(rulesets.find(game), content)[0]["name"]
    loaded = load(
        content, f"t.{format}", ruleset=game, foes=json.dumps([{"use": first, "name": "X"}])
    )
    assert loaded.warnings == ()


CELLS = st.sampled_from(
    ["name", "life", "might", "weapons", "axe.trait", "powers.x", "use", "now.life", "count", "4"]
) | st.text('ab4 .,;:"{}[]\t\n#-', max_size=6)


@given(st.lists(st.lists(CELLS, max_size=5), max_size=5), st.sampled_from(",;\t"))
def test_any_cells_load_or_are_refused(load, rows, delimiter):
    with suppress(fracas.EncounterError):
        loaded = load(
            "\n".join(
                delimiter.join(row) for row in [["name", *rows[0]] if rows else [], *rows[1:]]
            )
        )
        assert loaded.sides["Party"]
