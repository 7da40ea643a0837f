"""The GM's commands and the names in them."""

import pytest
from games import PLACES, aspect, fighter, pathwalker, sixes, walker
from hypothesis import given
from hypothesis import strategies as st
from scene import ENCOUNTERS, Scene, encounter

import fracas
from fracas.play.language.lines import VERBS

ODD_NAMES = [
    'Jo "Chef" O\'Neil',
    "<b>Orc</b>",
    "Bob 🐺",
    "=1+1",
    "[red]",
    "a|b",
    "1:30",
    "Smith, Jo",
    "{who}",
    "x=y",
    "Next",
]


def band(*names, **keys):
    foes = [fighter("Goblin", count=3, hp=20)]
    return aspect([fighter(name) for name in names or ("Ann",)], foes, **keys)


def hp(scene, name):
    return scene[name].tracks["hp"]


def test_labels_are_unique_and_never_change():
    scene = (
        band()
        .do("remove Goblin 2")
        .do("add Goblin", 3)
        .do("remove Goblin 4")
        .do("add gob x2", 4, 3)
    )
    assert sorted(scene.order) == ["Ann", "Goblin 1", "Goblin 3", "Goblin 5", "Goblin 6"]


def test_an_exact_name_wins_a_unique_start_works_and_a_shared_one_is_asked():
    scene = band("Daniel").do("damage Dan 1").do("add Dan use=Daniel", 3).do("damage Dan 2")
    assert (hp(scene, "Daniel"), hp(scene, "Dan")) == (8, 7)
    error = scene.refuses("damage Da 1", "could be Daniel or Dan", fracas.AmbiguousError)
    assert error.readings == ("damage Daniel 1", "damage Dan 1")


def test_names_that_end_in_numbers():
    scene = band().do("damage Goblin 1 3").do("damage g2 4").do("damage goblin 3, Ann 1")
    assert [hp(scene, name) for name in scene.order] == [8, 17, 16, 19]
    scene.refuses("damage Goblin 1", "how much")


def test_a_line_with_two_readings_is_asked_about():
    scene = band().do("add Ann", 3)
    error = scene.refuses("damage Ann 2", "could be 2 for Ann, or Ann 2", fracas.AmbiguousError)
    assert hp(scene.do(error.readings[0]), "Ann") == 7


def test_names_are_found_as_people_shorten_them():
    wolves = fighter("Dire wolf", count=2)
    scene = aspect(
        [fighter("Zoë", weapons={"long sword": fighter("")["weapons"]["sword"]})],
        [fighter("Rat king")],
    )
    assert hp(scene.do("damage zoe 1").do("sword king", 11), "Rat king") == 8
    pack = encounter("aspect", [fighter("Ann")], [wolves]).start()
    assert len(pack.do("damage dire wolves 1")) == 2


def test_enter_does_not_ask_for_hopeless_dice():
    scene = pathwalker(foe={"traits": {"endurance": 2}}).open(
        "axe Foe", sixes(2), "dodge", sixes(0)
    )
    assert scene.fight.suggestion() == "no"


def test_a_missing_target_is_asked_for_unless_there_is_one():
    error = band().refuses("sword", "On whom", fracas.AmbiguousError)
    assert error.readings[1] == "Ann: sword Goblin 2"
    assert hp(band().do("flee Goblin 1, Goblin 2").do("1", 11), "Goblin 3") == 19


@pytest.mark.parametrize("name", ODD_NAMES)
def test_odd_names_work_and_show_as_typed(name):
    scene = aspect([fighter("Ann")], [fighter(name)]).do(f"sword {name}", 11)
    assert f"Ann attacks {name} with sword" in scene.text
    scene.do(f"damage {name} 2").do(f"tag {name} wet").do(f"set {name} evasion 3").do("next")
    scene.do(f"{name}: sword Ann", 11)
    assert (hp(scene, name), scene.effects(name), hp(scene, "Ann")) == (6, ["wet"], 8)


def test_control_characters_in_a_note_are_spelt_out():
    assert band().do("note \x1b[2Jboo {who}").text == "Note: \\x1b[2Jboo {who}"


def test_healing_stops_at_full_and_logs_what_it_gave():
    scene = band().do("damage Goblin 1 10").do("restore Goblin 1 30")
    assert (hp(scene, "Goblin 1"), scene.text) == (20, "Goblin 1 regains 10 HP: now 20.")


def test_negative_damage_is_no_damage_and_no_healing():
    scene = band().do("damage Ann 3").do("damage Ann 1d4-10").do("restore Ann 1d4 - 10")
    assert hp(scene, "Ann") == 6
    scene.refuses("damage Ann -2", "below 0")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("swrod Goblin 1", "'swrod'. Did you mean 'sword'"),
        ("sword Gobiln 1", "'Gobiln 1'. Did you mean 'Goblin 1'"),
        ("sword Goblin 1 advantge=1", "'advantge'. Did you mean 'advantage'"),
        ("sword Goblin 1 advantage=lots", "whole number"),
        ("sword Goblin 1, Goblin 2", "takes one target"),
        ("damge Ann 1", "Did you mean 'damage'"),
        ("damage Ann, Nobody 1", "no combatant called 'Nobody'"),
        ("set Ann evasoin 3", "Did you mean 'evasion'"),
        ("set Ann hp=3 evasion=high", "Expected a whole number"),
        ("set Ann hp 10", "set max.hp"),
        ("add Gobiln", "Did you mean 'Goblin'"),
        ("add Wolf side=Foes hp=3 evasion=9 armr=1", "Did you mean 'armor'"),
        ("add Goblin x600", "the most is 500"),
        ("always risk=hihgest", "Did you mean 'highest'"),
        ("ruling move_cost 9", "the most is 3"),
        ("tag Ann wet until Gobiln 1", "no combatant called"),
        ("set Ann control +1", "is 5. Add 1, or make it so"),
        ("set Ann hp +1", "is 9. Add 1"),
        ("tag Ann wet for some rounds", "takes a whole number"),
        ("sword Goblin 1 +1", "lists its settings"),
        ("d", "answers a question, and none is open"),
        ("next please", "takes nothing"),
        ("rest", "not over"),
        ("move Ann ridge", "no place 'ridge'"),
    ],
)
def test_a_refused_command_names_its_word_and_changes_nothing(line, why):
    band().refuses(line, why)


def test_the_sheet_can_be_edited():
    scene = band().do("set Ann control 7").do("set Ann sword.damage 2d6").do("set Ann max hp 4")
    assert scene.open("sword g1").prompt.dice == (4,) * 7 + (6, 6)
    assert (hp(scene, "Ann"), scene["Ann"].full) == (4, {"hp": 4})


def test_one_who_is_unhurt_stays_so_under_a_new_maximum():
    scene = band().do("damage Goblin 1 1").do("set Goblins max.hp 30")
    assert (hp(scene, "Goblin 1"), hp(scene, "Goblin 2")) == (19, 30)


def test_setting_health_puts_down_and_gets_up():
    scene = band().do("set Goblin 1 hp 0")
    assert scene["Goblin 1"].status == "down"
    assert scene.do("set Goblin 1 hp 2")["Goblin 1"].status == "standing"


def test_someone_new_can_be_made_on_the_spot():
    scene = band()
    error = scene.refuses("add Wolf hp=3 evasion=9 reflex=2", "which side", fracas.AmbiguousError)
    scene.do(error.readings[1], [1, 2])
    assert (scene["Wolf"].side, hp(scene, "Wolf")) == ("Foes", 3)


def test_a_ruling_can_change_in_play():
    assert (
        "hits" in pathwalker().do("ruling success_face=5").do("axe Foe", [5, 1, 1, 1], "take").text
    )


def test_the_gm_moves_anyone_for_free_and_adds_places():
    scene = band().do("place tower here=far").do("move Goblins to tower")
    assert [scene[name].place for name in scene.order] == ["here", "tower", "tower", "tower"]
    scene.refuses("sword g1", "Goblin 1 is far")


@pytest.mark.parametrize(
    ("prepare", "line", "why"),
    [
        ("move Foe ridge", "axe Foe", "Foe is far"),
        ("set Ann actions 0", "axe Foe", "no actions left"),
        ("next", "Ann: axe Foe", "not Ann's turn"),
    ],
)
@pytest.mark.parametrize("how", ["overrule", "overrule {}", "!{}"])
def test_warn_then_allow(prepare, line, why, how):
    scene = pathwalker(places=PLACES).do(prepare)
    scene.refuses(line, why, fracas.ObjectionError)
    scene.do(how.format(line), sixes(2), "take")
    assert scene["Foe"].tracks["life"] == 8
    assert why in next(line.text for line in scene.told if line.kind == "Overruled")


def test_a_result_can_be_overruled():
    scene = band().do("dice rolled").do("sword g1").do("overrule roll 28")
    assert (hp(scene, "Goblin 1"), scene["Ann"].tracks["load"]) == (17, 1)
    assert "(overruled)" in scene.text
    scene.refuses("overrule roll 29", "from 6 to 28")


def test_the_gm_can_act_in_the_middle_of_a_question():
    scene = pathwalker().open("axe Foe", sixes(2))
    scene.open("damage Foe 3").open("note hm").open("roll 2d6 morale").open("add Foe")
    scene.refuses("next", "yet to answer defense")
    scene.refuses("Ann: axe Foe", "yet to answer defense")
    assert scene.answer("take")["Foe"].tracks["life"] == 5
    assert [line.kind for line in scene.fight.log()].count("Hit") == 1


def test_a_question_to_someone_who_leaves_is_dropped():
    scene = pathwalker().do("add Foe").open("axe Foe", sixes(2)).do("remove Foe")
    assert scene.active == ["Ann"]


def test_always_so_stops_a_question_until_it_is_asked_for():
    scene = pathwalker().open("axe Foe", sixes(1)).do("always take").do("axe Foe", sixes(1))
    assert scene["Foe"].tracks["life"] == 8
    assert scene.do("next").open("axe Ann", sixes(1)).prompt.who == "Ann"
    scene.answer("take").do("ask defense for Foes").do("next")
    assert scene.open("axe Foe", sixes(1)).prompt.who == "Foe"


def test_an_aside_is_put_only_on_request():
    scene = pathwalker().do("ask damage").open("axe Foe", sixes(3))
    assert scene.prompt.options == ("all", "1", "2")


def test_an_aside_can_be_answered_just_after():
    scene = pathwalker().do("axe Foe", sixes(3), "damage=1", "take")
    assert scene["Foe"].tracks["life"] == 9


def test_enter_takes_the_option_that_the_odds_favor():
    def favored(**traits):
        scene = pathwalker(foe={"traits": traits}).open("axe Foe", sixes(2))
        best = scene.fight.suggestion()
        assert f"defense: {best}" in scene.open("").text
        return best

    assert (favored(swiftness=9, might=1), favored(swiftness=1, might=9)) == ("dodge", "counter")


def test_real_dice_are_chosen_per_combatant_and_blanks_are_rolled():
    scene = pathwalker().do("dice rolled Foes").open("axe Foe")
    scene.refuses("7 1 1 1", "cannot show '7'")
    assert "(typed, 2 rolled for you)" in scene.open("6 _ 6").text
    assert "Foe rolls endure" in scene.do("endure").text


def test_a_side_can_be_handed_to_the_tactics_and_taken_back():
    scene = (
        band()
        .do("auto Foes")
        .do("dice rolled")
        .do("set Ann max.hp 99")
        .do("restore Ann 99")
        .do("next")
    )
    assert (scene.active, scene.view.round) == (["Ann"], 2)
    assert all(f"Goblin {number} attacks Ann" in scene.text for number in (1, 2, 3))
    assert scene.do("manual Goblin 2").do("next").active == ["Goblin 2"]


def test_in_a_shared_turn_the_next_with_actions_left_acts():
    loaded = encounter("pathwalker", [walker("Ann")], [walker("Foe", count=2)])
    scene = Scene(loaded, [1]).do("next")
    attackers = [scene.do("axe Ann", sixes(0)).text.split(" rolls")[0] for _ in range(3)]
    assert attackers == ["Foe 1", "Foe 1", "Foe 2"]


def test_players_learn_nothing_of_the_hidden():
    scene = aspect([fighter("Ann")], [fighter("Foe"), fighter("Spy", hidden=True)])
    scene.do("secret the Spy is her brother").do("next").do("next").do("sword Ann", 11)
    seen = str(scene.fight.log(players=True)) + str(scene.fight.view(players=True))
    assert "Spy" not in seen
    assert "Someone attacks Ann" in seen
    assert "Spy" in scene.do("reveal Spy").fight.view(players=True).combatants


NAMES = "Brann Brann: Raider Raiders r1 Hexer all life at=x"
BITS = "1 2 6 -1 2d6 _ ! , = x2 until for after max might=3 damage=1"
WORDS = [*VERBS, *f"axe spark heal give dodge counter take yes {NAMES} {BITS}".split()]


@given(
    st.lists(st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join), max_size=12), st.booleans()
)
def test_any_line_is_applied_or_refused_whole(lines, typed):
    fight = fracas.load(ENCOUNTERS / "pathwalker.yaml").start(seed=3, typed_dice=typed)
    for line in lines:
        before = fight.version, fight.view()
        try:
            fight.do(line)
        except fracas.FracasError:
            assert (fight.version, fight.view()) == before


@pytest.mark.parametrize("line", ["!Rollo: sword Goblin 1", "overrule Rollo: sword Goblin 1"])
def test_a_name_that_starts_like_roll_can_be_overruled(line):
    assert hp(band("Ann", "Rollo").do(line, 11), "Goblin 1") == 19
