"""What the party takes into its next fight."""

import pytest

import fracas
from fracas.files.examples import examples

EXAMPLES = sorted(examples())


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_sequel_is_a_sound_encounter_with_the_same_party_and_rulings(gm, name):
    first = fracas.load(f"example:{name}")
    text = gm.get(f"/fights/{gm.start(example=name)}/sequel").json()["text"]
    second = fracas.loads(text)
    party, again = (next(iter(each.sides.values())) for each in (first, second))
    assert (again, second.rulings) == (party, first.rulings)


def test_the_party_brings_the_catalog_that_its_sheets_need(gm):
    later = gm.start(example="thorn-abbot", after=gm.start(example="docking-ring"))
    party = next(iter(fracas.load("example:docking-ring").sides.values()))
    assert set(party) < set(gm.picture(later)["view"]["combatants"])


def test_a_seat_is_told_to_wait_for_the_gm_and_has_its_own_sheet(gm):
    fight = gm.start(example="duel-on-the-bridge", typed_dice=True)
    gm.do(fight, "6")
    seat = gm.as_seat(fight, "Brann")
    assert not gm.get("/table", headers=seat).json()["waiting"]
    gm.do(fight, "axe Captain", "=2")
    picture = gm.get("/table", headers=seat).json()
    assert (picture["waiting"], list(picture["sheet"]["weapons"])) == (True, ["axe"])
