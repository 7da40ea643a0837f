"""The odds of a day: what is carried, how the party recovers, and what it saves."""

from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import product
from random import Random
from threading import Event

import pytest
from adepts import ART, adept
from duels import GAMES, duel
from games import walker
from scene import encounter

import fracas
from fracas import rulesets
from fracas.api.games import examples

# The independent calculation. It uses nothing of Fracas.


@cache
def wounds(d4s):
    """The HP that one sword blow takes: Nd4 + 1d8 past Evasion 12, against thresholds 9 and 18."""
    chances = Counter()
    for faces in product(*[range(1, 5)] * d4s, range(1, 9)):
        raw = sum(faces) - 12
        chances[0 if raw <= 0 else 1 if raw < 9 else 2 if raw < 18 else 3] += 1 / (4**d4s * 8)
    return chances


@cache
def after_a_turn(hp):
    """A turn is three blows, with 5, 4 and 2 d4s as the Load mounts."""
    left = {hp: 1.0}
    for d4s in (5, 4, 2):
        now = defaultdict(float)
        for (had, chance), (lost, odds) in product(left.items(), wounds(d4s).items()):
            now[max(0, had - lost)] += chance * odds
        left = now
    return left


def survives(hero, foe):
    """The chance of winning with each HP left. Either is as likely to go first."""
    won, going = defaultdict(float), {(hero, foe, True): 0.5, (hero, foe, False): 0.5}
    while sum(going.values()) > 1e-13:
        now = defaultdict(float)
        for (own, other, heros_turn), chance in going.items():
            for left, odds in after_a_turn(other if heros_turn else own).items():
                if left:
                    now[(own, left, False) if heros_turn else (left, other, True)] += chance * odds
                elif heros_turn:
                    won[own] += chance * odds
        going = now
    return won


def two_duels(rested):
    """The chances of winning the first and both, and the mean HP before the second."""
    first = survives(9, 6)
    wins = sum(first.values())
    both = sum(chance * sum(survives(rested(hp), 5).values()) for hp, chance in first.items())
    return wins, both, sum(chance * rested(hp) for hp, chance in first.items()) / wins


RESTS = {"none": lambda hp: hp, "quick": lambda hp: min(9, hp + 3), "rest": lambda hp: 9}


def swordsman(name, hp):
    sword = {"longsword": {"aspect": "control", "damage": "1d8", "cost": 2}}
    aspects = {"control": 5, "fortitude": 2, "reflex": 3}
    return {"name": name, "hp": hp, "evasion": 12, "armor": 2, "aspects": aspects, "weapons": sword}


def duels():
    hero = [swordsman("Ann", 9)]
    return [encounter("aspect", hero, [swordsman("Foe", hp)]) for hp in (6, 5)]


def holds(estimate, truth):
    """Within twice its 95% interval."""
    middle = estimate.rate if isinstance(estimate, fracas.Rate) else estimate.mean
    return abs(middle - truth) <= estimate.high - estimate.low + 1e-9


@pytest.mark.parametrize("rest", RESTS)
def test_two_duels_agree_with_a_markov_chain(rest):
    first, both, hp = two_duels(RESTS[rest])
    day = fracas.day(duels(), 2000, rest=rest, seed=1, tactics="simple")
    one, other = day.fights
    assert holds(day.through, both)
    assert holds(one.win, first)
    assert holds(other.reached, first)
    assert holds(other.win, both / first)
    assert holds(other.ends, first - both)
    assert holds(other.before.characters["Ann"].tracks["hp"], hp)
    assert holds(day.characters["Ann"].down, 1 - both)
    others = [two_duels(rule)[1] for name, rule in RESTS.items() if name != rest]
    assert not any(holds(day.through, wrong) for wrong in others)


# Fights with no luck in them. Nobody can attack, and conditions do all the harm.

CONDITIONS = {"doom": {"damage": 1, "until": "fight end"}}
TRAITS = {"traits": {"swiftness": 1}}


def hero(name="Ann", life=10, **keys):
    return {"name": name, "life": life, "path_die": "none", **TRAITS, **keys}


def ordeal(turns, party, rulings=None, **keys):
    """The party is hurt by 1 in each of so many turns, and then the foe falls."""
    foe = {"name": "Foe", "life": turns, "conditions": ["doom"], **TRAITS}
    doomed = [{"conditions": ["doom"], **own} for own in party]
    conditions = CONDITIONS | keys.pop("conditions", {})
    return encounter("pathwalker", doomed, [foe], rulings, conditions=conditions, **keys)


def played(*fights, days=1, tactics="simple", **options):
    return fracas.day(fights, days, seed=1, tactics=tactics, **options)


def before(day, number, name="Ann"):
    return day.fights[number - 1].before.characters[name]


def life(day, name="Ann"):
    return [own.before.characters[name].tracks["life"].mean for own in day.fights if own.before]


def test_wounds_add_up_and_a_day_ends_at_the_first_fight_that_is_lost():
    day = played(*[ordeal(4, [hero()])] * 4, days=3)
    assert life(day) == [10, 6, 2]
    assert [own.reached.rate for own in day.fights] == [1, 1, 1, 0]
    assert [own.ends.rate for own in day.fights] == [0, 0, 1, 0]
    assert (day.through.rate, day.after, day.fights[3].win) == (0, None, fracas.Rate(0, 0, 1))
    assert [rate.rate for rate in day.characters["Ann"].down_in] == [0, 0, 1, 0]


def test_each_gap_has_its_own_rest():
    fights = [ordeal(2, [hero()])] * 4
    day = played(*fights, rest=["none", "rest", "heal"])
    assert life(day) == [10, 8, 10, 8]
    assert [own.rest for own in day.fights] == ["", "none", "rest", "heal"]


def test_a_draw_is_not_a_win():
    stand_off = encounter("pathwalker", [hero()], [hero("Foe")])
    day = played(stand_off, ordeal(1, [hero()]))
    assert (day.fights[0].draws.rate, day.fights[1].reached.rate, day.through.rate) == (1, 0, 0)
    assert "A draw, which is not a win, ends every day." in day.verdict


def test_free_heals_go_on_until_nobody_gains_but_not_with_none():
    fights = [ordeal(9, [hero(path_die="d4")])] * 2
    assert life(played(*fights, days=20)) == [10, 10]
    assert life(played(*fights, rest="none")) == [10, 1]


@pytest.mark.parametrize(("revives", "left"), [(True, 2), (False, 0)])
def test_the_fallen_are_healed_under_the_rulings_of_the_fight_before(revives, left):
    party = [hero(path_die="d6"), hero("Bo", 2)]
    first, second = (ordeal(3, party, {"heal_revives": on}) for on in (revives, not revives))
    day = played(first, second)
    assert life(day, "Bo") == [2, left]
    assert before(day, 2, "Bo").down.rate == (not revives)
    assert [own.rulings["heal_revives"] for own in day.fights] == [revives, not revives]
    assert any("heal revives" in warning and "differs" in warning for warning in day.warnings)


def test_a_potion_gets_the_healer_up_who_then_heals_for_nothing():
    party = [hero(items={"potion": {"uses": 3, "heal": 1}}), hero("Bo", 2, path_die="d6")]
    day = played(*[ordeal(7, party)] * 2)
    assert (life(day), life(day, "Bo")) == ([10, 10], [2, 2])
    assert before(day, 2).items["potion"].mean == 2


@pytest.mark.parametrize(
    ("turns", "options", "left", "potions"),
    [
        (4, {}, 6, 2),
        (5, {}, 8, 1),
        (9, {}, 7, 0),
        (9, {"rest": "rest"}, 10, 2),
        (9, {"rest": "none"}, 1, 2),
        (9, {"tactics": "save"}, 1, 2),
    ],
)
def test_untried_an_item_is_for_the_badly_hurt_whom_no_rest_heals(turns, options, left, potions):
    party = [hero(items={"potion": {"uses": 2, "heal": 3}})]
    day = played(ordeal(turns, party), ordeal(1, party), **options)
    assert (life(day)[1], before(day, 2).items["potion"].mean) == (left, potions)


def test_an_item_is_used_on_a_light_wound_if_the_day_hangs_on_it():
    party = [hero(items={"potion": {"heal": 3}})]
    day = played(ordeal(3, party), ordeal(9, party), days=30)
    assert (life(day), day.through.rate) == ([10, 10], 1)
    assert day.fights[1].heals["Ann"]["potion"].mean == 1


def test_an_item_waits_for_the_gap_in_which_none_of_it_is_wasted():
    party = [hero(items={"potion": {"heal": 9}})]
    day = played(ordeal(5, party), ordeal(4, party), ordeal(9, party), days=30)
    assert (life(day), day.through.rate) == ([10, 5, 10], 1)


def test_a_condition_from_one_file_goes_on_through_others_until_it_is_cured():
    rot = {"conditions": {"rot": {"damage": 1}}}
    plain = ordeal(1, [hero()])
    day = played(plain, ordeal(1, [hero(conditions=["rot"])], **rot), plain, plain)
    assert life(day) == [10, 9, 8, 6]
    assert before(day, 4).effects["rot"].rate == 1
    party = [hero(conditions=["rot"], items={"salve": {"ends": "rot"}})]
    day = played(ordeal(1, party, **rot), plain, plain)
    assert (life(day), before(day, 2).effects) == ([10, 9, 8], {})


def test_the_party_is_the_first_files_and_the_gms_own_stay_with_their_fight():
    first = ordeal(1, [hero(), hero("Guide", npc=True, path_die="d6")])
    second = ordeal(12, [hero(life=50), hero("Cy", 50)])
    third = ordeal(12, [hero(), hero("Guard", 50, npc=True)])
    day = played(first, second)
    assert (list(day.characters), life(day), day.through.rate) == (["Ann"], [10, 9], 0)
    assert any("played without Cy" in warning for warning in day.warnings)
    assert played(first, third).through.rate == 1


def bomber(first, second):
    """A flask ends either fight at once. Without it, one of more than 10 turns is lost."""
    party = [hero(items={"flask": {"damage": 50}})]
    return ordeal(first, party), ordeal(second, party)


def test_an_item_is_saved_for_the_fight_that_needs_it():
    fights = bomber(8, 20)
    assert played(*fights, tactics="no plan", rest="rest").through.rate == 0
    day = played(*fights, days=30, tactics="", rest="rest")
    assert (day.through.rate, before(day, 2).items["flask"].mean) == (1, 1)
    assert day.fights[0].spending == "keeps its items"


def test_and_spent_in_the_first_if_that_needs_it():
    day = played(*bomber(20, 8), days=30, tactics="", rest="none")
    assert (day.through.rate, life(day)) == (1, [10, 9])
    assert day.fights[0].spending == "uses its items where they pay"


def test_a_potion_is_not_wasted_on_an_easy_first_fight():
    party = [hero(items={"potion": {"heal": 8}})]
    fights = ordeal(2, party), ordeal(11, party)
    assert played(*fights, tactics="no plan", rest="rest").through.rate == 0
    day = played(*fights, days=30, tactics="", rest="rest")
    assert (day.through.rate, before(day, 2).items["potion"].mean) == (1, 1)


def hurt_adepts(rulings=None, **ann):
    """The foe bleeds to death in its first turn, and cannot attack before that."""
    foe = adept("Foe", health=1, conditions=["doom"]) | {"weapons": {}}
    party = [adept("Ann", **ann), adept("Bo", now={"health": 4})]
    keys = {"catalog": {"traditions": {"art": ART}}, "conditions": CONDITIONS}
    return [encounter("axiom", party, [foe], rulings, **keys)] * 2


MEND = {"powers": {"mend": {"effect": "heal"}}}


def test_a_heal_with_uses_is_used_no_more_often_than_it_can_be():
    perk = {"aid": {"effect": "heal", "heal": 2, "uses": 2, "per": "long_rest"}}
    day = played(*hurt_adepts(perks=perk), days=5)
    heals = day.fights[1].heals
    assert heals["Ann"]["aid"].mean == 2
    assert sum(own["medicine"].mean for own in heals.values() if "medicine" in own) == 1


def test_a_use_that_the_rest_gives_back_is_spent_before_it_too():
    perk = {"aid": {"effect": "heal", "heal": 1, "per": "short_rest"}}
    fights = hurt_adepts(perks=perk, wit=1)
    day = played(*fights, rest="short", days=5)
    assert day.fights[1].heals["Ann"]["aid"].mean > 1


def test_a_power_heals_everyone_if_it_is_free_and_only_the_badly_hurt_if_it_tires():
    free = played(*hurt_adepts(**MEND), days=5)
    assert before(free, 2, "Bo").tracks["health"].mean == 30
    assert "treated" not in before(free, 2, "Bo").effects
    tiring = played(*hurt_adepts({"fatigue": True}, **MEND), days=5)
    assert 4 < before(tiring, 2, "Bo").tracks["health"].mean < 30


def test_what_a_game_does_as_a_fight_ends_is_done_and_rests_can_be_joined():
    fights = [duel("greytavern", foe={"vitalities": {"all": 1}})] * 2
    tired = before(played(*fights, days=20, rest="none", tactics="random"), 2).tracks
    assert tired["strength"].mean == 20 > max(tired["wit"].mean, tired["will"].mean)
    rested = before(played(*fights, days=20, rest="pondery+rally", tactics="random"), 2).tracks
    assert (rested["wit"].mean, rested["will"].mean) == (20, 20)
    assert rested["awareness"] == tired["awareness"]


@pytest.mark.parametrize("game", GAMES)
def test_one_fight_is_the_same_as_its_simulation(game):
    alone = duel(game).simulate(40, seed=1, tactics="simple")
    day = played(duel(game), days=40)
    assert (day.through, day.party_down) == (alone.win, alone.party_down)


@pytest.mark.parametrize("game", GAMES)
def test_any_examples_in_any_order_with_any_rests_add_up(game):
    chance = Random(game)
    names = [own["name"] for own in examples() if own["ruleset"] == game]
    fights = [fracas.load(name) for name in chance.sample(names, 3)]
    rests = chance.sample(["heal", *rulesets.find(game).rests], 2)
    day = played(*fights, days=4, rest=rests, tactics={"*": "random", "Party": "simple"})
    assert day.through.rate + sum(own.ends.rate for own in day.fights) == 1
    for own in (own for own in day.fights if own.before):
        assert list(own.before.characters) == list(day.characters)
        assert 0 <= own.before.health.mean <= 1


def test_a_seed_gives_one_result_on_any_workers():
    party = [walker("Ann", 4, path_die="none", items={"potion": {"heal": "1d6"}})]
    fights = [encounter("pathwalker", party, [walker("Foe", hp)]) for hp in (1, 3)]
    alone = played(*fights, days=40, tactics="")
    assert 0 < alone.through.rate < 1
    assert all(list(own.plans) == ["Party", "Foes"] for own in alone.fights)
    assert played(*fights, days=40, tactics="", jobs=2) == alone
    with ThreadPoolExecutor(3) as threads:
        assert played(*fights, days=40, tactics="", executor=threads) == alone


def test_a_stop_gives_the_days_so_far():
    stop = Event()
    stop.set()
    day = played(*duels(), days=10_000, tactics="", stop=stop)
    assert (day.stopped, day.days) == (True, 1)


def test_a_campaigns_party_and_its_kept_foe_start_as_they_are_now():
    campaign = fracas.new_campaign(ordeal(1, [hero()]), "North")
    fight = campaign.start(ordeal(9, [hero(conditions=[])]))
    for line in ("damage Ann 2", "damage Foe 6", "end"):
        fight.do(line)
    campaign.keep_foe("Foe")
    fights = [ordeal(9, [hero("Stand-in", conditions=["doom"]), hero()])] * 3
    day = played(campaign.bring(fights[0]), *fights[1:], rest="none")
    assert (day.starts_from, list(day.characters)) == ("North", ["Ann"])
    assert "as it is now in North" in day.verdict
    # The foe has 3 Life left, and once down stays down.
    assert life(day) == [8, 5, 5]


def test_tactics_and_answers_hold_wherever_their_owner_is():
    first = encounter("pathwalker", [walker("Ann")], [walker("Wolf", 1)])
    second = encounter("pathwalker", [walker("Ann")], [walker("Boar", 1)])
    day = played(first, second, tactics={"Boar": "random", "*": "simple"})
    assert [own.tactics for own in day.fights] == ["simple", "simple (Party); random (Foes)"]
    assert played(first, second, choose={"Wolf:defense": "take"}).choose == {"Wolf:defense": "take"}
    with pytest.raises(fracas.MalformedError, match="in any of these fights called"):
        played(first, second, choose={"Bear:defense": "take"})


@pytest.mark.parametrize(
    ("fights", "options", "message"),
    [
        ([duel("pathwalker"), duel("aspect")], {}, "is Pathwalker One, and .* d4 system"),
        (duels(), {"rest": "long"}, "no rest called .*Use rest, quick rest, full rest, heal or"),
        (duels(), {"rest": "quick+none"}, "cannot be joined"),
        (duels(), {"rest": ["rest", "rest"]}, "2 fights can have 1 rest between them, not 2"),
        (duels(), {"days": 0}, "number of days"),
        (duels() * 11, {}, "from 1 to 20 fights, not 22"),
        ([], {}, "from 1 to 20 fights, not 0"),
        ([ordeal(1, [hero(npc=True)])], {}, "no party"),
        ([ordeal(1, [hero("Cy")]), encounter("pathwalker", [hero()], [hero("Cy")])], {}, "Cy was"),
    ],
)
def test_refusals(fights, options, message):
    with pytest.raises(fracas.FracasError, match=message):
        played(*fights, **options)
