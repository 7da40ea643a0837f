"""Attack Strings: how they are read, saved, cut short and searched."""

import pytest
from greytavern.speakers import duel, lost, speaker
from scene import Scene, encounter

import fracas
from fracas.errors import IllegalError


def test_a_string_that_is_cut_short_names_the_approach_that_was_too_dear():
    scene = duel({"now": {"will": 3}}).do("cutting shredding piercing reason Foe", [7])
    assert "no Energy for shredding" in scene.text


def test_a_string_stops_when_its_actor_falls():
    scene = duel().open("cutting cutting cutting reason Foe", [7]).open("damage Ann 30 body")
    assert (scene.prompt, lost(scene)) == (None, {"strength": 4})


@pytest.mark.parametrize("string", ["cutting piercing reason", "cutting piercing battering reason"])
def test_a_string_has_no_one_chance_to_hit(string):
    assert duel().fight.odds(f"{string} Foe").chances == {}


@pytest.mark.parametrize("line", ["save", "save jab", "save = cutting reason", "save jab ="])
def test_saving_needs_a_name_and_a_string(line):
    duel().refuses(line, "save NAME")


def test_saving_needs_someone_whose_turn_it_is():
    scene = Scene(encounter("greytavern", [speaker("Ann")], [speaker("Foe")]))
    scene.refuses("save jab cutting reason", "save NAME")


CELLS = ["cutting reason", "piercing reason"]


def saved(fight):
    return dict(fight.picture().hand.grid.saved)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("save The low blow cut pie rea", "The low blow"),
        ("save Dr. No's cutting wit = cutting piercing reason", "Dr. No's cutting wit"),
        ('Ann: save "Iron will" = cutting reason piercing reason', "Iron will"),
        ("save Cutting remark cutting piercing reason", "Cutting remark"),
    ],
)
def test_a_name_of_several_words_is_saved_used_and_removed(line, name):
    scene, given = duel().do(line), duel().fight
    given.apply({"save_action": name, "cells": CELLS})
    assert saved(scene.fight) == saved(given) == {name: tuple(CELLS)}
    assert f"Ann saves cutting piercing reason as {name}." in scene.text
    scene.do(f"{name.lower()} Foe", [7], [7])
    assert lost(scene) == {"strength": 4, "wit": 4}
    scene.do(f"unsave {name}")
    given.apply({"remove_action": name})
    assert saved(scene.fight) == saved(given) == {}
    assert list(saved(scene.do("undo").fight)) == [name]


def test_a_string_is_not_replaced_while_it_is_rolled():
    scene = duel().do("save jab cutting reason").open("jab Foe")
    with pytest.raises(IllegalError, match="Ann has yet to roll"):
        scene.fight.apply({"save_action": "jab", "cells": CELLS})
    assert saved(scene.fight) == {"jab": ("cutting reason",)}


def test_a_string_saved_again_keeps_its_number():
    scene = duel().do("save jab cutting reason").do("save hook cutting assault")
    scene.do("save Jab = piercing reason")
    assert list(saved(scene.fight).items()) == [
        ("Jab", ("piercing reason",)),
        ("hook", ("cutting assault",)),
    ]


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ({"save_action": " ", "cells": CELLS}, "A name has from 1"),
        ({"save_action": "Buoy", "cells": CELLS}, "Another action is called"),
        ({"save_action": "Cutting", "cells": CELLS}, "would be read as a String"),
        ({"save_action": "x", "cells": ["cutting reason", "cutting assault"]}, "from one row"),
        ({"save_action": "x", "cells": ["buoy"]}, "part of a String"),
        ({"save_action": "x", "cells": CELLS * 2}, "the most is"),
        ({"remove_action": "buoy"}, "saved String"),
    ],
)
def test_what_cannot_be_saved_or_removed(command, why):
    with pytest.raises(fracas.FracasError, match=why):
        duel().fight.apply(command)


def test_a_name_that_runs_into_its_string_is_not_guessed_at():
    duel().refuses("save Iron will cutting reason", "more than 'Iron', put = after it")


def test_a_seat_saves_for_its_own_character_alone():
    fight = duel().fight
    seat = fight.seat("Ann")
    seat.apply({"save_action": "Low blow", "cells": CELLS})
    seat.do("save High road = cutting assault")
    seat.do("unsave low")
    assert list(seat.picture().hand.grid.saved) == ["High road"]
    with pytest.raises(fracas.IllegalError, match="only for its own"):
        seat.apply({"save_action": "x", "cells": CELLS, "actor": "Foe"})
    fight.do("Foe: save Secret plan = cutting reason")
    assert "Secret plan" not in repr(seat.picture())


def test_joined_cells_are_the_string_that_they_spell():
    fight = duel().fight
    command = {"action": CELLS[0], "joined": CELLS[1:], "targets": ["Foe"]}
    assert fight.odds(command) == fight.odds("cutting piercing reason Foe")
    fight.seat("Ann").apply(command)
    assert fight.undoes == "Ann: cutting piercing reason Foe"


def test_what_is_paid_is_a_cost_and_no_harm():
    fight = duel(foe={"types": {"all": {"resistance": 4}}}).fight
    one, two = (fight.odds(f"{'cutting ' * n}reason Foe") for n in (1, 2))
    assert (one.after["Ann"].hurt, one.after["Ann"].loss) == (0, {0: 1})
    assert (one.after["Ann"].costs, two.after["Ann"].costs) == (
        ("pays 4 Strength",),
        ("pays 8 Strength",),
    )
    assert one.after["Foe"].paid == {"strength": {1: 1}} and not one.after["Foe"].gains
    assert 0 < one.after["Foe"].hurt == one.chances["hits"] < 1
    assert one.to_json()["after"]["Ann"]["paid"] == {"strength": {"4": "1"}}


def test_a_saved_string_ends_at_its_type():
    with pytest.raises(fracas.EncounterError, match="'twice' follows"):
        duel({"strings": {"jab": "cutting reason twice"}})


def test_a_word_takes_three_letters_at_least():
    duel().refuses("cutting re Foe", "'re' is no Approach or Type")


def test_a_string_needs_its_type():
    duel().refuses("cutting piercing", "ends in its Type")


def test_a_word_that_is_no_approach_is_quoted_as_it_was_typed():
    duel().refuses("cutting piercing Gently reason Foe", "'Gently' is no Approach")


def test_a_name_that_ends_in_a_type_is_no_part_of_the_string():
    scene = Scene(encounter("greytavern", [speaker("Ann")], [speaker("Voice of Reason")]), [2], [1])
    scene.do("cutting assault Voice of Reason", [7])
    assert lost(scene, "Voice of Reason") == {"strength": 4}


@pytest.mark.parametrize(
    ("energies", "best"),
    [
        (
            {"strength": 8, "wit": 4, "awareness": 4},
            ["battering", "cutting", "cutting", "piercing"],
        ),
        ({"strength": 12, "wit": 8}, ["cutting"] * 3 + ["piercing"] * 2),
    ],
)
def test_the_best_string_may_be_any_mix_of_four_or_a_longer_mix_of_two(energies, best):
    assert sorted(best_approaches(energies)) == best


def test_one_energy_is_enough_to_break_so_a_shorter_string_can_be_best():
    assert best_approaches({"strength": 12, "wit": 4, "awareness": 4}) == ["cutting"] * 3


def best_approaches(energies):
    """Of up to five, for one who can pay for Assault alone."""
    types = {"all": {"result": 99}, "assault": {"result": 4}}
    ann = {"society": 5, "station": 5, "types": types, "energies": {"all": 0, **energies}}
    return duel(ann).fight.survey("Foe").best.split()[:-1]
