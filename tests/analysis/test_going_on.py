"""Forecasts of a fight that goes on from an earlier one."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from games import fighter, sixes, walker
from scene import Scene, encounter

import fracas
from fracas.files.examples import examples
from fracas.play.record.snapshots import state_to


def duel(**ann):
    return encounter("aspect", [fighter("Ann", **ann)], [fighter("Foe", hp=5)], tactics="simple")


def left(loaded, *lines):
    fight = loaded.start(seed=1, typed_dice=True)
    for line in lines:
        fight.do(line)
    return fight


def healths(loaded):
    """As a forecast starts, which must be as a fight does."""
    track = loaded._setup.rules.healths[0]
    found = {who.name: who[track] for who in loaded._trial("", None).opening().sides[0]}
    cast = loaded.start(typed_dice=True).view().combatants
    assert found == {name: cast[name].tracks[track.name] for name in found}
    return found


@pytest.mark.parametrize("name", sorted(examples()))
def test_a_forecast_starts_as_the_fight_would(name):
    loaded = fracas.load(f"example:{name}")
    earlier = loaded.start(seed=3, auto=True, tactics="simple")
    earlier.do(f"tag {next(iter(loaded.sides.values()))[0]} cursed")
    later = loaded.after(earlier)
    forecast = later._trial("", None).packed.arena().state
    played = loaded.start(after=earlier, typed_dice=True)._session.live.state
    lasting = [track for track in played.rules.tracks if track.lasting]
    for one, other in zip(forecast.cast, played.cast, strict=True):
        assert [one[track] for track in lasting] == [other[track] for track in lasting]
        assert one.status == other.status
    assert state_to(forecast).effects == state_to(played).effects != []


def test_wounds_reach_every_kind_of_forecast():
    later, written = duel().after(left(duel(), "damage Ann 7")), duel(now={"hp": 2})
    assert later.solve().win == written.solve().win != duel().solve().win
    found = later.simulate(60, seed=1, jobs=2)
    assert (found.title, found.wins) == (
        "A fight, after A fight",
        written.simulate(60, seed=1).wins,
    )
    assert later.simulated_log(3, seed=1, fights=3) == written.simulated_log(3, seed=1, fights=3)
    assert later.odds("Foe", "sword", "Ann") == written.odds("Foe", "sword", "Ann")
    assert later.survey("Foe", "Ann") == written.survey("Foe", "Ann")
    assert later.changed("Foe.hp=3").solve().win == written.changed("Foe.hp=3").solve().win
    with ThreadPoolExecutor(1) as pool:
        swept = later.sweep("Ann.hp=1,20", 40, seed=1, executor=pool)
    assert swept.cells == written.sweep("Ann.hp=1,20", 40, seed=1).cells
    one, other = (each.balance("Foe.hp", 0.3, 40, seed=1) for each in (later, written))
    assert one.tried == other.tried
    assert later.compare(written, 40, seed=1).rounds.high == 0


def test_a_lasting_effect_stays_with_its_holder_when_a_count_moves_them():
    first = encounter("pathwalker", [walker("Ann")], [walker("Foe")])
    scene = Scene(first, [6]).do("axe Foe overexert=yes", sixes(0), sixes(0))
    party = [walker("Page", count=2), walker("Ann")]
    fresh = encounter("pathwalker", party, [walker("Foe")])
    later = fresh.after(scene.fight).changed("Page.count=3")
    weaker = fresh.changed("Ann.might-=1").odds("Ann", "axe", "Foe").after["Foe"]
    assert later.odds("Ann", "axe", "Foe").after["Foe"] == weaker
    assert later.odds("Page 3", "axe", "Foe").after["Foe"] != weaker


def test_a_lasting_counter_comes_along():
    loaded = fracas.load("example:bell-and-ember", rulings={"fatigue": True})
    name = next(iter(loaded.sides.values()))[0]
    who = loaded.after(left(loaded, f"set {name} strain 2"))._trial("", None).opening().cast[0]
    assert [who[track] for track in who.state.rules.tracks if track.name == "strain"] == [2]


def test_those_who_come_along_can_be_changed_and_given_tactics():
    party = [fighter("Ann"), fighter("Bo", tactics="random")]
    earlier = left(encounter("aspect", party, [fighter("Foe")]), "damage Bo 4")
    later = duel().after(earlier)
    assert healths(later.changed("Bo.hp=4")) == {"Ann": 9, "Bo": 4}
    assert later.simulate(1, tactics="smart").tactics == "smart"
    fight = duel().start(after=earlier, typed_dice=True, tactics={"Bo": "simple, weakest"})
    assert fight._session.live.state.sides[0][-1].member.tactics == "simple, weakest"
    assert healths(duel().after(earlier, bring_missing=False)) == {"Ann": 9}
    assert healths(duel(hp=3).after(earlier, replace_party=True)) == {"Ann": 9, "Bo": 5}


def test_a_higher_maximum_leaves_the_hurt_hurt_and_the_unhurt_unhurt():
    hurt, unhurt = left(duel(), "damage Ann 1"), left(duel())
    assert healths(duel(hp=12, now={"hp": 2}).after(hurt)) == {"Ann": 8}
    assert healths(duel(hp=12, now={"hp": 2}).after(unhurt)) == {"Ann": 12}
    assert healths(duel(hp=5).after(hurt)) == {"Ann": 5}
    assert healths(duel(hp=5).after(hurt).changed("Ann.hp=12")) == {"Ann": 8}
    assert healths(duel().after(hurt).changed("Ann.now.hp-=3")) == {"Ann": 5}
    assert healths(duel().after(left(duel(), "damage Ann 3", "set Ann max.hp 6"))) == {"Ann": 6}


def test_wounds_outlast_a_change_of_count():
    one, two = duel(), duel(count=2)
    earlier = left(two, "damage Ann 1 3", "damage Ann 2 5")
    assert healths(two.after(earlier).changed("Ann.count=3")) == {
        "Ann 1": 6,
        "Ann 2": 4,
        "Ann 3": 9,
    }
    assert healths(two.after(earlier).changed("Ann.count=1")) == {"Ann": 6}
    later = one.after(left(one, "damage Ann 3"))
    assert healths(later.changed("Ann.count=2")) == {"Ann 1": 6, "Ann 2": 9}


def test_a_party_that_is_down_has_lost():
    later = duel().after(left(duel(), "damage Ann 9"))
    assert later.simulate(5).wins["Foes"].rate == later.solve().wins["Foes"].rate == 1


def test_a_near_miss_between_the_party_and_the_new_foes_is_a_warning():
    club = {"club": {"aspect": "control", "damage": "1d4", "cost": 1}}
    party, foes = (
        [fighter("Bo", resists=["slahsing"], weapons=club)],
        [fighter("Imp", weapons=club)],
    )
    (warning,) = duel().after(left(encounter("aspect", party, foes))).warnings
    assert "Bo lists 'slahsing'" in warning.message


def test_refusals():
    earlier = left(duel())
    with pytest.raises(fracas.IllegalError, match="already goes on"):
        duel().after(earlier).after(earlier)
    turncoat = encounter("aspect", [fighter("Bo")], [fighter("Ann")])
    with pytest.raises(fracas.IllegalError, match="Ann was in the party"):
        turncoat.after(earlier)
    with pytest.raises(fracas.IllegalError, match="Nobody is left"):
        duel().after(left(duel(), "remove Ann"), replace_party=True)
