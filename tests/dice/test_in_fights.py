"""The forms of dice on a sheet and at the table."""

from fractions import Fraction

import pytest
from dice.brute import both, d
from games import aspect, fighter
from scene import encounter

import fracas

FORMS = ["2d6!", "(1d6+2)*2", "2d6rr1", "2d6ro<3", "4dF+3", "1d8[fire]", "1d20+5>=15", "1d20 adv"]


def armed(damage, **keys):
    weapon = {"aspect": "control", "damage": damage, "cost": 2, **keys}
    return fighter("Ann", aspects={"control": 2}, weapons={"axe": weapon})


def loaded(damage, **keys):
    return encounter("aspect", [armed(damage, **keys)], [fighter("Foe")])


def duel(damage="1d8"):
    return aspect([armed(damage)], [fighter("Foe", hp=99), fighter("Husk", count=2, hp=99)])


def rolls(scene):
    return [line.text for line in scene.told if line.kind == "Rolled"]


def test_real_dice_that_explode_are_taken_as_typed():
    scene = duel("2d6!").open("axe Foe")
    assert "then those of any dice added" in scene.prompt.text
    scene.refuses("1 1 5 2 4", "5 faces")
    assert scene.do("1 1 6 2 6 3").told[0].text.endswith("[1 1] + [6! 2 6! 3] = 19 (typed)")
    assert scene["Foe"].tracks["hp"] == 97


def test_a_further_die_that_is_left_off_is_rolled_and_said_to_be():
    (line,) = rolls(duel("2d6rr1").open("axe Foe").do("1 1 1 2"))
    assert "[(1) 2 " in line
    assert line.endswith(" rolled for you)")


def test_a_fate_die_typed_as_blank_stays_blank():
    (line,) = rolls(duel("8dF").open("axe Foe").do("1 1 0 0 0 0 0 0 0 -"))
    assert line.endswith("[0 0 0 0 0 0 0 -1] = 1 (typed)")


@pytest.mark.parametrize("damage", [*FORMS, "9d2!"])
def test_undo_brings_the_same_dice_back(damage):
    scene = duel(damage).do("dice rolled")
    assert rolls(scene.do("axe Foe")) == rolls(scene.do("undo").do("axe Foe")) != []


def test_a_roll_is_overruled_with_further_dice_or_a_total():
    scene = duel().do("damage Foe 2d6!").do("overrule roll 6 1 6 2")
    assert scene["Foe"].tracks["hp"] == 99 - 15
    assert scene.do("overrule roll \uff12\uff10")["Foe"].tracks["hp"] == 99 - 20
    scene.refuses("overrule roll 5 1 2", "3 faces")


@pytest.mark.parametrize(
    ("line", "who", "lost"),
    [
        ("damage Foe \uff13", "Foe", 3),
        ("damage Foe \uff12\uff44\uff11\uff0b\uff13", "Foe", 5),
        ("damage Foe (3d1 + 2) * 2", "Foe", 10),
        ("damage Foe max(2d1, 7)", "Foe", 7),
        ("damage Foe hp 9 / 2", "Foe", 4),
        ("damage Foe 4d1 drop lowest hp", "Foe", 3),
        ("damage Foe 1d1+5 adv", "Foe", 6),
        ("damage Foe 3d1[fire] # a trap", "Foe", 3),
        ("damage Foe 3x2d1", "Foe", 6),
        ("damage Husk 2 8d1/2", "Husk 2", 4),
        ("damage Husk 2 (2d1)", "Husk 2", 2),
    ],
)
def test_an_amount_is_any_dice(line, who, lost):
    scene = duel().do(line)
    assert scene[who].tracks["hp"] == 99 - lost
    assert scene.do(line.replace("damage", "restore"))[who].tracks["hp"] == 99


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("damage Foe 2d6 fire", "would change nothing"),
        ("damage Foe 5d10 t7", "part of the roll"),
        ("damage Foe 1d6 x 2", "part of the roll"),
        ("damage Husk 2 2d6>=7", r"\(2d6\)>=7"),
        ("damage Foe 1d6 vs 3", "no `vs`"),
        ("damage Foe, Ann 2x1d6", "one at a time"),
        ("damage Foe \uff0d\uff13", "below 0"),
    ],
)
def test_an_amount_in_doubt_is_refused(line, why):
    duel().refuses(line, why)


def test_a_number_that_could_end_the_name_or_start_the_dice_is_asked_about():
    scene = aspect([fighter("Ann"), fighter("Ann 2")], [fighter("Foe")])
    first, second = scene.refuses("damage Ann 2 + 1d1", "name", fracas.AmbiguousError).readings
    scene.do(first).do(second)
    assert [scene[name].tracks["hp"] for name in ("Ann", "Ann 2")] == [6, 8]


def test_the_table_rolls_into_the_log_and_says_how_it_read_the_dice():
    scene = duel().do("roll 3x4d1 drop lowest stats")
    assert "Read as: 3 separate rolls" in scene.text
    assert rolls(scene) == ["Roll for stats, 4d1dl1: [1 1 1 (1)] = 3"] * 3
    assert rolls(scene.do("roll 2d1 vs 5"))[0].endswith("2d1 vs 5: [1 1] = 2 vs 5: lower by 3")


@pytest.mark.parametrize("damage", ["1d6 vs 3", "2x1d6", "2d6 fire", "5d10 t7"])
def test_a_sheet_takes_only_dice_that_give_one_number(damage):
    with pytest.raises(fracas.EncounterError, match="damage"):
        loaded(damage)


def test_the_odds_of_an_exploding_attack_give_what_is_beyond_them():
    odds = loaded("1d6!").odds("Ann", "axe", ["Foe"])
    hp = odds.after["Foe"].tracks["hp"]
    assert 0 < Fraction(odds.to_json()["beyond"]) == 1 - sum(hp.values()) < Fraction(1, 10**12)
    over = both(lambda a, b: a + b - 10, d(2, 4), d(1, 6, explosions=3))
    assert hp[9] == sum(p for raw, p in over.items() if raw <= 0)
    assert hp[7] == sum(p for raw, p in over.items() if 5 <= raw < 10)
    assert "beyond" not in loaded("1d6").odds("Ann", "axe", ["Foe"]).to_json()


def test_each_target_of_an_exploding_area_has_odds_that_add_up():
    area = armed("2d6!", area="large", resist="reflex")
    odds = encounter("aspect", [area], [fighter("Foe", count=2)]).odds(
        "Ann", "axe", ["Foe 1", "Foe 2"]
    )
    assert {sum(o.tracks["hp"].values()) + odds.beyond for o in odds.after.values()} == {1}


def test_labelled_dice_can_be_risked():
    scene = aspect([armed("2d6[fire]+1", area="small", resist="reflex")], [fighter("Foe")])
    scene.do("axe Foe", [1, 1], [5, 3], "highest", [1, 1, 1])
    cast = next(line for line in scene.fight.log() if line.kind == "Cast")
    assert (cast.fields["dc"], cast.fields["damage"]) == (7, 4)


@pytest.mark.parametrize("damage", [*FORMS, "400d6", "50d1000", "d10000*d10000", "1d6!/1d6!"])
@pytest.mark.parametrize("keys", [{}, {"area": "small", "resist": "reflex"}], ids=["one", "area"])
def test_any_damage_plays_and_simulates(damage, keys):
    fight = loaded(damage, **keys).start(seed=1)
    assert any(line.kind == "Rolled" for line in fight.do("!Ann: axe Foe"))
    fight.do("auto all")
    assert fight.log()[-1].kind == "Ended"
    assert loaded(damage, **keys).simulate(5, seed=1).fights == 5


def test_an_export_that_waits_for_dice_to_be_rolled_again_is_imported():
    fight = duel("2d6rr1").open("axe Foe").fight
    assert fracas.import_fight(fight.export("json")).view().prompt == fight.view().prompt


def test_a_single_die_that_explodes_asks_for_the_further_faces():
    scene = aspect([armed("1d6!", area="small", resist="reflex")], [fighter("Foe")])
    assert "then those of any dice added" in scene.open("axe Foe", [1, 1]).prompt.text


def test_a_setting_may_hold_a_comparison():
    scene = duel().do("dice rolled").do("add Imp use=Ann weapons.axe.damage=3d6>=5")
    assert "3d6>=5" in scene.fight.actions("Imp")[0].about
