"""Attack Strings: how they are read, saved, cut short and searched."""

import pytest
from greytavern.speakers import duel, lost, speaker
from scene import Scene, encounter

import fracas


def test_a_string_that_is_cut_short_names_the_approach_that_was_too_dear():
    scene = duel({"now": {"will": 3}}).do("cutting shredding piercing reason Foe", [7])
    assert "no Energy for shredding" in scene.text


def test_a_string_stops_when_its_actor_falls():
    scene = duel().open("cutting cutting cutting reason Foe", [7]).open("damage Ann 30 body")
    assert (scene.prompt, lost(scene)) == (None, {"strength": 4})


@pytest.mark.parametrize("string", ["cutting piercing reason", "cutting piercing battering reason"])
def test_a_string_has_no_one_chance_to_hit(string):
    assert duel().fight.odds(f"{string} Foe").chances == {}


@pytest.mark.parametrize("line", ["save", "save jab", "save my.jab cutting reason"])
def test_saving_needs_a_plain_name_and_a_string(line):
    duel().refuses(line, "save NAME")


def test_saving_needs_someone_whose_turn_it_is():
    scene = Scene(encounter("greytavern", [speaker("Ann")], [speaker("Foe")]))
    scene.refuses("save jab cutting reason", "save NAME")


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


def test_a_longer_mix_of_three_is_not_searched():
    assert len(best_approaches({"strength": 12, "wit": 4, "awareness": 4})) == 4


def best_approaches(energies):
    """Of up to five, for one who can pay for Assault alone."""
    types = {"all": {"result": 99}, "assault": {"result": 4}}
    ann = {"society": 5, "station": 5, "types": types, "energies": {"all": 0, **energies}}
    return duel(ann).fight.survey("Foe").best.split()[:-1]
