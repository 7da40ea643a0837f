"""Bestiaries that were laid out with no thought of Fracas."""

import csv
import io
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rostering import NEEDS

import fracas
from fracas import rulesets
from fracas.api import rosters
from fracas.authoring import Ruleset
from fracas.files.rosters.reading import read_roster
from fracas.files.rosters.writing import FORMATS, write_roster
from fracas.rulesets.pathwalker import Pathwalker

CASES = Path(__file__).parent / "cases"
FOREIGN = {
    "Type": "Beast",
    "Size": "Small",
    "Alignment": "U",
    "CR": "1/4",
    "XP": 50,
    "Level": 2,
    "STR": 8,
    "Dex": 14,
    "Con": 10,
    "Int": 2,
    "Wis": 9,
    "Cha": 4,
    "Charisma": 4,
    "Page": 31,
    "Spellcasting": "no",
    "Skills": "Swim +4",
    "Save": 14,
    "Sword": 2,
    "Special": "Slimy",
    "No.": 1,
    "Weight": 3,
    "Wealth": 0,
    "Species": "Newt",
    "Habitat": "Fen",
    "Source": "Ours",
    "Initiative": 2,
    "Languages": "-",
    "Hit Dice": "2d6",
    "Stealth": 4,
    "Morale": 7,
}


def roster(cells, game="aspect", name="Name", less=()):
    row = {name: "Newt"} | {k: v for k, v in NEEDS[game].items() if k not in less} | cells
    csv.writer(stream := io.StringIO()).writerows([row, row.values()])
    return stream.getvalue()


def foes(case):
    loaded = fracas.load(CASES / f"{case}.yaml")
    members = [m for m in loaded._setup.members if m.side == "Foes"]
    return {m.name: m.sheet.data() for m in members}, [w.message for w in loaded.warnings]


def test_the_columns_of_another_game():
    sheets, warnings = foes("shape-columns")
    assert sheets == {
        "Marsh Newt": {"evasion": 12, "hp": 3},
        "Ash Drake, Young": {"evasion": 18, "hp": 9},
    }
    assert "'Type', 'Alignment', 'Size', 'Spellcasting'" in warnings[0]
    assert "`Attack 1 aspect` (agility," in warnings[1]
    assert "`Attack 1 cost` (a whole number)" in warnings[1]


def test_averages_beside_dice():
    newt = foes("shape-average")[0]["Newt"]
    assert (newt["hp"], newt["weapons"]["bite"]["damage"]) == (7, "1d6 + 2")


@pytest.mark.parametrize("game", NEEDS)
def test_one_warning_lists_what_means_nothing(game, included):
    clean = included.sheets(roster({}, game), game)
    foreign = {k: v for k, v in FOREIGN.items() if (k, game) != ("Hit Dice", "axiom")}
    quiet = {"Description": "Wet", "Player": "GM", "# Loot": 3}
    assert included.sheets(roster(foreign | quiet, game), game) == clean
    (warning,) = included.warnings
    assert [header for header in foreign | quiet if f"'{header}'" in warning] == list(foreign)
    assert ("`talents.` or `foci.`" in warning) == (game == "axiom")


@pytest.mark.parametrize(
    ("game", "header", "meant"),
    [
        ("aspect", "evasoin", "evasion"),
        ("aspect", "Armr", "armor"),
        ("aspect", "wvasion", "evasion"),
        ("aspect", "Fortitde", "aspects.fortitude"),
        ("aspect", "resist", "resists"),
        ("aspect", "hiden", "hidden"),
        ("aspect", "bite.damge", "weapons.bite.damage"),
        ("aspect", "weapon.bite.cost", "weapons.bite.cost"),
        ("aspect", "Attack 1 damge", "attack 1 damage"),
        ("aspect", "Reflex (base)", "aspects.reflex"),
        ("axiom", "Sheild", "shield"),
        ("axiom", "talent.strike", "talents.strike"),
        ("greytavern", "Resolv", "vitalities.resolve"),
        ("pathwalker", "Mite", "traits.might"),
        ("pathwalker", "Endurence", "traits.endurance"),
        ("pathwalker", "Hit Pionts", "life"),
        ("pathwalker", "Helth", "life"),
    ],
)
def test_a_near_miss_is_an_error(game, header, meant, included):
    assert f"Did you mean '{meant}'?" in included.refusal(roster({header: 3}, game), game)


def test_an_unknown_key_of_a_known_table_is_an_error(included):
    assert "Unknown column 'aspects.luck'" in included.refusal(roster({"aspects.luck": 3}))


@pytest.mark.parametrize("header", ["HP", "Hit Points", "hitPoints", "Max HP", "H.P.", "HP (avg)"])
@pytest.mark.parametrize(
    ("game", "key"), [("aspect", "hp"), ("axiom", "health"), ("pathwalker", "life")]
)
def test_a_common_name_for_health_is_read(header, game, key, included):
    (sheet,) = included.sheets(roster({header: "7 (2d6)"}, game, less=[key]), game)
    assert (sheet[key], included.warnings) == (7, [])


def test_armor_class_and_what_is_left_of_health(included):
    cells = {"Armour Class": "15 (natural armor)", "Current HP": 2, "Armor value": 1}
    sheets = included.sheets(roster(cells, less=["evasion"]))
    assert sheets == [{"name": "Newt", "hp": 5, "evasion": 15, "armor": 1}]
    assert included.members[0].now == {"hp": 2}


@pytest.mark.parametrize(
    ("game", "header", "why"),
    [
        ("pathwalker", "AC", "`traits.swiftness` or `traits.endurance`"),
        ("pathwalker", "Armor", "`traits.swiftness` or `traits.endurance`"),
        ("pathwalker", "Touch AC", "may matter in a fight"),
        ("pathwalker", "HP", "Both it and 'life' are `life`"),
        ("axiom", "Armor Class", "`defense` or `armor`"),
        ("axiom", "Hit Dice", "Write it as `health`"),
        ("aspect", "Soak", "Write it as `armor`"),
        ("aspect", "AC", "Both it and 'evasion' are `evasion`"),
        ("greytavern", "HP", "`vitalities.all` or `vitalities.body`"),
        ("greytavern", "AC", "`types.all.deflection`"),
    ],
)
def test_health_and_defense_are_never_passed_over_unasked(game, header, why, included):
    assert why in included.refusal(roster({header: 4}, game), game)
    included.load(roster({f"#{header}": 4}, game), game)
    assert included.warnings == []


def test_a_game_without_synonyms_refuses_health_and_makes_no_attack():
    class Bare(Pathwalker):
        synonyms = Ruleset.synonyms

    found = read_roster(b"Name,HP,AC,Attack 1 damage\nNewt,3,12,1d4", "a.csv", Bare())
    assert [(p.cell, "the game's own key" in p.message) for p in found.problems] == [
        ("B", True),
        ("C", True),
    ]
    assert "`fracas schema pathwalker`" in found.warnings[1].message


@pytest.mark.parametrize(
    ("game", "header", "cell"),
    [
        ("axiom", "Speed", "30 ft."),
        ("greytavern", "Senses", "darkvision 60 ft."),
        ("pathwalker", "Traits", "Keen nose"),
        ("aspect", "Tactics", "Waits under the bank"),
    ],
)
def test_a_key_keeps_its_meaning_and_its_mistake_says_how_to_pass_it_over(
    game, header, cell, included
):
    text = roster({header: cell, "CR": 1}, game, less=[header.lower()])
    assert f"If '{header}' means something else here" in included.refusal(text, game)


@pytest.mark.parametrize("header", ["Monster", "Creature Name", "NPC", "character_name", "Nom"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_other_headers_for_the_name(header, delimiter, included):
    text = "Monsters\n\n" + roster({}, name=header).replace(",", delimiter)
    assert included.sheets(text) == [{"name": "Newt", "hp": 5, "evasion": 10}]


def test_name_comes_before_its_other_headers(included):
    assert included.sheets(roster({"name": "Pip"}, name="Creature"))[0]["name"] == "Pip"
    assert "'Creature'" in included.warnings[0]


def test_a_bestiary_is_turned_round_only_if_its_keys_run_down(included):
    turned = "Monster,Newt,Sage\nType,Beast,Man\nHit Points,3,4\nMight,1,2"
    straight = "Monster,Type,Hit Points,Might\nNewt,Beast,3,1\nSage,Man,4,2"
    for text in (turned, straight):
        lives = [(s["name"], s["life"]) for s in included.sheets(text, "pathwalker")]
        assert lives == [("Newt", 3), ("Sage", 4)]


@pytest.mark.parametrize(
    ("cell", "number"), [("7 (2d6)", 7), ("7(2d6 + 1)", 7), ("2d6+1 (8)", 8), ("14 (+2)", 14)]
)
def test_a_number_with_a_remark(cell, number, included):
    assert included.sheets(roster({"hp": cell}))[0]["hp"] == number


@pytest.mark.parametrize("cell", ["2d6", "7 or 9", "7 (2d6) + 3", "7 [12]", "3.5 (1d6)", "30 ft."])
def test_a_number_that_would_be_a_guess(cell, included):
    assert "Expected a whole number" in included.refusal(roster({"hp": cell}))


BITE = {"weapons.bite.aspect": "control", "weapons.bite.cost": 1}


@pytest.mark.parametrize(
    ("cell", "damage", "kind"),
    [
        ("5 (1d6+2)", "1d6 + 2", None),
        ("1d6+2 (5)", "1d6 + 2", None),
        ("1d6 + 2 slashing", "1d6 + 2", "slashing"),
        ("5 (1d6 + 2) Fire damage.", "1d6 + 2", "fire"),
        ("5 (1d6+2 cold)", "1d6 + 2", "cold"),
        ("1d6 (fire)", "1d6", "fire"),
        ("1d6 damage", "1d6", None),
        ("1d6 adv", "2d6kh1", None),
        ("4d6 drop lowest", "4d6dl1", None),
    ],
)
def test_damage_as_it_is_printed(cell, damage, kind, included):
    bite = included.sheets(roster(BITE | {"weapons.bite.damage": cell}))[0]["weapons"]["bite"]
    assert (bite["damage"], bite.get("type")) == (damage, kind)


def test_damage_of_two_types_is_refused(included):
    two = BITE | {"weapons.bite.damage": "1d6 fire", "weapons.bite.type": "cold"}
    assert "Another cell of this row gives it too" in included.refusal(roster(two))
    two = BITE | {"weapons.bite.damage": "5 (1d6+2) fire plus 3 (1d6) cold"}
    assert "Cannot read the dice" in included.refusal(roster(two))


@pytest.mark.parametrize(("cell", "hidden"), [("x", True), ("X", True), ("✓", True), ("", False)])
def test_a_tick_is_yes(cell, hidden, included):
    (sheet,) = included.sheets(roster({"hidden": cell, "shield": cell}, "axiom"), "axiom")
    assert (included.members[0].hidden, sheet.get("shield", False)) == (hidden, hidden)


MADE = {"aspect": "control", "cost": 1, "damage": "1d4 + 2"}


@pytest.mark.parametrize(
    ("cells", "name"),
    [
        (
            {"Attack 1 damage": "1d4+2", "Attack 1 aspect": "control", "Attack 1 cost": 1},
            "Attack 1",
        ),
        ({"Atk1": "Bite", "Atk1_Dmg": "1d4+2", "atk1 aspect": "Control", "Cost 1": 1}, "Bite"),
        ({"Weapon": "Bite", "Damage": "4 (1d4+2)", "Aspect": "control", "Cost": 1}, "Bite"),
        ({"Attack": "Bite (1d4+2)", "Attack aspect": "control", "Attack cost": 1}, "Bite"),
        ({"Bite damage": "1d4+2", "Bite aspect": "control", "Bite cost": 1}, "Bite"),
        (BITE | {"Attack 1 name": "Bite", "Damage 1": "1d4+2"}, "bite"),
    ],
)
def test_columns_of_an_attack_become_a_weapon(cells, name, included):
    assert included.sheets(roster(cells))[0]["weapons"] == {name: MADE}
    assert included.warnings == []


def test_attacks_in_the_other_games(included):
    cells = {"Attack 1 name": "Spit", "Attack 1 range": "Far", "Attack 1 damage": "1d4"}
    cells |= {"Attack 1 to hit": "+4", "Attack 2 name": "N/A"}
    for game, key, value in (("pathwalker", "trait", "might"), ("axiom", "attribute", "body")):
        assert "weapons" not in included.sheets(roster(cells, game), game)[0]
        assert f"give the column `Attack 1 {key}` (" in included.warnings[1]
        (sheet,) = included.sheets(roster(cells | {f"Attack 1 {key}": value}, game), game)
        assert sheet["weapons"] == {"Spit": {key: value, "range": "far"}}
        (warning,) = included.warnings
        assert ": 'Attack 1 damage', 'Attack 1 to hit' and 'Attack 2 name'." in warning
    included.load(roster(cells, "greytavern"), "greytavern")
    assert "'Spit' is left out" in included.warnings[1]
    assert "`types.assault.attempt`" in included.warnings[1]


def test_two_attacks_of_one_name_and_a_mistake_in_one(included):
    cells = {f"Attack {n} {k}": v for n in (1, 2) for k, v in ({"name": "Claw"} | MADE).items()}
    assert list(included.sheets(roster(cells))[0]["weapons"]) == ["Claw", "Claw 2"]
    refusal = included.refusal(roster(cells | {"Attack 2 range": "5 ft."}))
    assert "line 2, column L: Newt: weapons.Claw 2.range: '5_ft.' is not allowed" in refusal


def test_a_bonus_to_hit_is_no_name(included):
    (sheet,) = included.sheets(
        roster({"Attack": "+4", "Damage": "1d4+2", "Aspect": "control", "Cost": 1})
    )
    assert sheet["weapons"] == {"Attack": MADE}
    assert ": 'Attack'." in included.warnings[0]


NOTES = ["Limps.\n\n  - owes Bo 5\n=1+1;@x", "-", "'n/a", "Loot:\n1,2,3,4\n5\t6", "“Hi”", "_x000D_"]


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("notes", NOTES)
def test_notes_go_out_and_come_back(notes, format, included):

    sides = {"A": [{"name": "Ann", "notes": notes}, {"name": "Bo"}], "B": [{"name": "Cy"}]}
    encounter = fracas.loads(json.dumps({"ruleset": "pathwalker", "sides": sides}))
    setup = encounter._setup
    sheets = included.sheets(rosters.roster(encounter, None, format), "pathwalker", f"a.{format}")
    assert [sheet.get("notes", "") for sheet in sheets] == [m.notes for m in setup.members[:2]]
    assert sheets[0]["notes"] == notes


def test_no_notes_stop_a_roster(included):
    text = f'name,Notes,life,notes\nAnn,"a\r\nb",4,c\n,Only a remark\nBo,{"x" * 10_001},5\nCy,-,5'
    notes = [sheet.get("notes") for sheet in included.sheets(text, "pathwalker")]
    assert notes == ["a\nb\nc", "x" * 10_000, None]
    assert included.warnings == [
        ", line 5, column B: Only the first 10,000 characters of these notes are kept."
    ]


HEADERS = st.sampled_from(
    [*FOREIGN, "Name", "Monster", "HP", "AC", "Attack", "Damage", "Aspect", "Cost", "weapons", ""]
)
VALUES = st.sampled_from(["", "x", "7 (2d6)", "5 (1d6) fire", "Bite 1d4", "control", "{a: b}", "2"])


@given(st.lists(st.tuples(HEADERS, VALUES), max_size=8), st.sampled_from(list(NEEDS)))
def test_any_bestiary_loads_or_is_refused(included, cells, game):
    with suppress(fracas.EncounterError):
        assert included.sheets(roster(dict(cells), game), game)


CLAWS = {"Attack 1 name": "Claw", "Attack 1 aspect": "control", "Attack 1 cost": 1}


@pytest.mark.parametrize("damage", ["1d4/1d4", "1d4/1d4/1d6", "d4+1 / d6", "3 (1d4)/4 (1d6)"])
def test_a_routine_of_attacks_is_no_division(damage, included):
    refusal = included.refusal(roster(CLAWS | {"Attack 1 damage": damage}))
    assert "looks like several attacks. Give each its own columns" in refusal


@pytest.mark.parametrize(
    ("damage", "read"), [("1d8/2+1d4", "1d8 / 2 + 1d4"), ("1d8÷1d2", "1d8 / 1d2")]
)
def test_a_division_that_is_meant_is_read_and_written(damage, read, included):
    sheets = included.sheets(roster(CLAWS | {"Attack 1 damage": damage}))
    assert sheets[0]["weapons"]["Claw"]["damage"] == read
    assert included.sheets(write_roster(rulesets.find("aspect"), sheets, "csv")) == sheets


@pytest.mark.parametrize(
    "content",
    [
        "Name\tLife\r\nNewt\t7\r\n".encode("utf-16"),
        "The fen\t\nName\tLife\nNewt\t7\n",
        "Saved: today\nName\tLife\nNewt\t7\n",
        "Name,Life\nNewt,7\n",
        "# Fen, east\n- {name: Newt, life: 7}\n",
        "Fen, east\n```\nNewt: {life: 7}\n```\n",
    ],
)
def test_a_txt_file_holds_cells_or_yaml(content, included):
    assert included.sheets(content, "pathwalker", "a.txt") == [{"name": "Newt", "life": 7}]
