"""What each of the tactics does, and how they are named and given."""

from fractions import Fraction
from types import SimpleNamespace

import pytest
from adepts import BOLT, BURST, adept, axiom, load, roll
from games import PLACES, aspect, fighter, pathwalker, sixes, walker
from mirrors import FOURS, decided_share, mirrored
from scene import encounter

import fracas
from fracas.analysis.tactics.styles import installed, tactics_name

BLAST = {"aspect": "control", "damage": "2d6", "cost": 5, "area": "small", "resist": "reflex"}


def played(loaded, tactics="simple"):
    return [line.text for line in loaded.start(auto=True, seed=4, tactics=tactics).log()]


def told(loaded, tactics="smart", seed=1):
    return [line.text for line in loaded.simulated_log(1, seed=seed, fights=1, tactics=tactics)]


def first(log, start, *words):
    """The first line that starts so and holds one of the words."""
    return next(line for line in log if line.startswith(start) and any(w in line for w in words))


def used(loaded, name, tactics="smart", fights=30):
    own = loaded.simulate(fights, seed=1, tactics=tactics).combatants[name].used
    return {what: mean.mean for what, mean in own.items()}


def dummy(name, **keys):
    return fighter(name, weapons={}, **keys)


def test_simple_takes_the_first_usable_attack_on_the_first_enemy():
    foes = [{"name": "Far", "at": "ridge", "life": 1}, {"name": "Close", "life": 1}]
    log = " ".join(played(encounter("pathwalker", [walker("Ann")], foes, places=PLACES)))
    assert log.index("Far with spark") < log.index("Far is down") < log.index("Close with axe")
    assert "moves" not in log


def test_simple_follows_the_order_of_the_sheet():
    ann = {"name": "Ann", "powers": {"spark": {}}, "weapons": {"axe": {"trait": "might"}}}
    assert "with axe" not in " ".join(played(encounter("pathwalker", [ann], [{"name": "Foe"}])))


@pytest.mark.parametrize(
    ("game", "sheet"), [("pathwalker", walker("Ann", powers={})), ("aspect", fighter("Ann"))]
)
def test_simple_moves_only_to_reach(game, sheet):
    foe = sheet | {"name": "Foe", "at": "ridge", "weapons": {}}
    log = played(encounter(game, [sheet], [foe], places=PLACES))
    assert [line for line in log if "moves" in line] == ["Ann moves to ridge."]


def test_simple_aims_an_area_at_one_place():
    blast = {"aspect": "control", "damage": "1d6", "cost": 5, "range": "far"}
    ann = fighter(
        "Ann", hp=99, weapons={}, spells={"blast": blast | {"area": "small", "resist": "tact"}}
    )
    foes = [
        fighter(name, at=at, weapons={})
        for name, at in (("A", "bank"), ("B", "ridge"), ("C", "bank"))
    ]
    log = played(encounter("aspect", [ann], foes, places=PLACES))
    assert next(line for line in log if "casts" in line).startswith("Ann casts blast on A and C:")


@pytest.mark.parametrize("name", FOURS)
def test_smart_beats_simple_on_equal_sides(name):
    assert decided_share(mirrored(name, 0), 40) >= 0.6


def test_smart_finishes_off_the_weak():
    foes = [fighter("Whole"), fighter("Hurt", now={"hp": 1})]
    log = told(encounter("aspect", [fighter("Ann", hp=99)], foes))
    assert first(log, "Ann", "attacks").startswith("Ann attacks Hurt")


def test_smart_goes_for_the_dangerous_among_equals():
    log = told(encounter("aspect", [fighter("Ann", hp=99)], [dummy("Idle"), fighter("Armed")]))
    assert first(log, "Ann", "attacks").startswith("Ann attacks Armed")


def test_smart_picks_the_attack_that_the_odds_favor():
    sword = {"aspect": "control", "damage": "3d8", "cost": 2}
    ann = fighter("Ann", weapons={kind: sword | {"type": kind} for kind in ("fire", "cold")})
    for resisted, better in (("fire", "cold"), ("cold", "fire")):
        assert set(used(encounter("aspect", [ann], [dummy("Foe", resists=[resisted])]), "Ann")) == {
            better
        }


def test_smart_heals_the_fallen_and_not_the_whole():
    party = [walker("Ann"), walker("Bo", now={"life": 0})]
    log = told(encounter("pathwalker", party, [walker("Foe", weapons={}, powers={})]))
    assert first(log, "", "regains", "hits", "misses").startswith("Bo regains")
    unhurt = encounter(
        "pathwalker", [walker("Ann")], [walker("Foe", traits={"might": 0, "magic": 0})]
    )
    assert "heal" not in used(unhurt, "Ann")


def test_smart_moves_into_range_and_then_stays():
    foes = [dummy("Foe", at="ridge")]
    log = told(encounter("aspect", [fighter("Ann")], foes, places=PLACES))
    assert [line for line in log if "moves" in line] == ["Ann moves to ridge."]


def test_smart_goes_no_farther_than_its_range_needs():
    ann = walker("Ann", weapons={}, powers={"spark": {"range": "near"}})
    foe = walker("Foe", at="ridge", weapons={}, powers={})
    log = told(encounter("pathwalker", [ann], [foe], places=PLACES))
    assert [line for line in log if "moves" in line] == ["Ann moves to bank."]


def test_smart_sets_up_no_combo_for_the_fallen():
    party = [dummy("Ann"), fighter("Bo", now={"hp": 0})]
    assert "combo" not in used(encounter("aspect", party, [fighter("Foe")]), "Ann")
    party[1] = fighter("Bo")
    assert "combo" in used(encounter("aspect", party, [fighter("Foe")]), "Ann")


def test_free_movement_does_not_go_in_circles():
    light = {"powers": {}, "talents": {"feet": {"move_discount": 5}}}
    foes = [walker(name, at=name.lower(), **light) for name in ("Bank", "Ridge")]
    loaded = encounter("pathwalker", [walker("Ann", 30, **light)], foes, places=PLACES)
    for tactics in ("smart", "smart, spread", "random"):
        assert loaded.simulate(10, seed=1, tactics=tactics).fights == 10


def test_smart_aims_an_area_at_the_crowd():
    ann = fighter("Ann", weapons={}, spells={"blast": BLAST | {"range": "far", "area": "medium"}})
    foes = [dummy("Alone", at="bank"), dummy("Mob", count=3, at="ridge")]
    log = told(encounter("aspect", [ann], foes, places=PLACES))
    assert first(log, "Ann", "casts").startswith("Ann casts blast on Mob 1, Mob 2 and Mob 3:")


def test_smart_uses_team_actions_and_the_spare_die():
    assert "boost" in used(fracas.load("example:smugglers-quay"), "Oru", fights=10)
    pair = encounter("pathwalker", [walker("Ann"), walker("Bo")], [walker("Foe")])
    assert "spare_die=use" in used(pair, "Ann")


def test_smart_uses_a_boon_that_pays_and_not_one_that_cannot():
    def boon(kind):
        power = {"effect": "advantage", "applies_to": kind}
        strong = {"body": 12, "talents": {"strike": 6}}
        loaded = load(power, {"body": 0}, {"health": 99}, bo=strong, imp={"health": 99})
        return used(loaded, "Ann", fights=5)

    assert "it" in boon("attack")
    assert "it" not in boon("wit save")


def test_smart_uses_a_bane_on_a_dangerous_enemy():
    hold = {"effect": "condition", "condition": "restrained", "save": "wit"}
    brute = {"body": 12, "wit": 0, "health": 99, "talents": {"strike": 6}}
    stuns = {"conditions": {"restrained": {"prevents": ["action"]}}}
    assert "it" in used(load(hold, foe=brute, catalog=stuns), "Ann", fights=5)


def test_smart_uses_a_defense_against_what_is_dealt():
    def guard(kind):
        flames = {"weapons": {"club": {"attribute": "body", "damage_type": "fire"}}, "health": 99}
        power = {"effect": "resistance", "damage_type": kind}
        return used(load(power, {"body": 0}, flames | {"body": 7}, imp=flames), "Ann", fights=5)

    assert "it" in guard("fire")
    assert "it" not in guard("cold")


def test_smart_rallies_when_strained():
    ann = adept("Ann", {"it": BOLT}, body=0, wit=5, talents={"art": 5, "resolve": 8})
    art = {"traditions": {"art": {"attribute": "wit", "category": "force"}}}
    foes = [adept("Foe", body=0, health=99)]
    assert "rally" in used(encounter("axiom", [ann], foes, {"fatigue": True}, catalog=art), "Ann")


def test_smart_strings_approaches_together():
    own = used(fracas.load("example:guildhall"), "Tamsin", fights=10)
    assert next(iter(own)) == "rebuttal"


@pytest.mark.parametrize(
    ("traits", "best"),
    [
        ({"swiftness": 10, "might": 0, "endurance": 1}, "dodge"),
        ({"swiftness": 1, "might": 10, "endurance": 1}, "counter"),
        ({"swiftness": 1, "might": 1, "endurance": 10}, "endure"),
        ({"swiftness": 1, "might": 1, "endurance": 1}, "take"),
    ],
)
def test_smart_picks_its_defense_and_suggests_it_at_the_table(traits, best):
    scene = pathwalker(foe={"traits": traits}).open("axe Foe", sixes(2))
    assert scene.fight.suggestion() == best


@pytest.mark.parametrize(
    ("dc", "faces", "best"), [(7, [6, 2], "lowest"), (7, [4, 2], "highest"), (13, [4, 2], "none")]
)
def test_smart_risks_a_die_that_the_threshold_does_not_need(dc, faces, best):
    """Serious is 5, so 8 damage is no better than 6, and a check of 3d4 never meets 13."""
    ann = fighter("Ann", spells={"blast": BLAST | {"on_success": "none"}})
    scene = aspect([ann], [fighter("Foe")]).open("blast Foe", dc, faces)
    assert scene.fight.suggestion() == best


@pytest.mark.parametrize(("body", "speed", "best"), [(6, 1, "body"), (1, 6, "speed")])
def test_smart_makes_its_better_save(body, speed, best):
    scene = axiom(BURST, foe={"body": body, "speed": speed}).open("it Foe", roll(4))
    assert scene.fight.suggestion() == best


@pytest.mark.parametrize("base", ["smart", "simple", "random"])
@pytest.mark.parametrize(
    ("preference", "target"),
    [("weakest", "Frail"), ("most dangerous", "Brute"), ("spread", "Fresh")],
)
def test_target_preferences(base, preference, target):
    maul = {"maul": {"aspect": "control", "damage": "4d8", "cost": 2}}
    foes = [
        fighter("Plain", now={"hp": 8}),
        fighter("Frail", hp=3, now={"hp": 2}),
        fighter("Brute", weapons=maul, now={"hp": 8}),
        fighter("Fresh"),
    ]
    loaded = encounter("aspect", [fighter("Ann", hp=999)], foes)
    log = told(loaded, {"Ann": f"{base}, {preference}", "Foes": "simple"})
    assert first(log, "Ann", "attacks").startswith(f"Ann attacks {target}")


@pytest.mark.parametrize(("hp", "flees"), [(4, True), (5, False)])
def test_fleeing_below_a_share_of_health(hp, flees):
    foes = [fighter("Foe", hp=10, now={"hp": hp}, tactics="flee 50%")]
    result = encounter("aspect", [dummy("Ann")], foes).simulate(5, seed=1)
    assert (result.combatants["Foe"].fled.rate, result.win.rate) == (flees, flees)
    assert result.combatants["Foe"].down.rate == 0


def test_random_is_followed_by_exact_odds_and_by_seeds():
    loaded = encounter(
        "pathwalker", [walker("Ann", 2, path_die="none")], [walker("Foe", 2, traits={"might": 0})]
    )
    fixed = [
        loaded.odds("Ann", "axe", "Foe", choose={"defense": option}).after["Foe"].down
        for option in ("dodge", "endure", "take")
    ]
    mixed = loaded.odds("Ann", "axe", "Foe", tactics={"Foe": "random"}, choose={"endure": "yes"})
    assert mixed.after["Foe"].down == sum(fixed) / 3
    tactics = {"Foe": "random", "Ann": "simple"}
    sampled = loaded.simulate(1000, seed=1, tactics=tactics)
    assert sampled.win.low < loaded.solve(tactics=tactics).win.rate < sampled.win.high
    assert {"spark", "defense=take", "defense=dodge"} <= set(sampled.combatants["Foe"].used)
    assert "answers defense" in " ".join(played(loaded, "random"))


@pytest.mark.parametrize(
    ("typed", "spelt"),
    [
        ("Smart", "smart"),
        ("weakest", "smart, weakest"),
        ("simple dangerous", "simple, most dangerous"),
        ("flee below 25%, Most Dangerous, random", "random, most dangerous, flee 25%"),
        ("flee=0.5", "smart, flee 50%"),
        ("flee 30", "smart, flee 30%"),
    ],
)
def test_tactics_as_people_write_them(typed, spelt):
    assert tactics_name(typed) == tactics_name(spelt) == spelt


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("smrt", "Did you mean 'smart'"),
        ("smart, simple", "only one of smart and simple"),
        ("weakest, spread", "only one of"),
        ("flee", "what share of health"),
        ("flee 1", "what share of health"),
        ("flee 101%", "what share of health"),
    ],
)
def test_tactics_that_are_refused(typed, why):
    with pytest.raises(fracas.MalformedError, match=why):
        tactics_name(typed)


def test_the_narrowest_tactics_win():
    foes = [fighter("Wolf", count=2), fighter("Boar", tactics="spread")]
    loaded = encounter("aspect", [fighter("Ann")], foes, tactics={"foes": ["random", "weakest"]})
    assert (
        loaded.simulate(1).tactics == "smart (Party); random, weakest (Wolf); smart, spread (Boar)"
    )
    given = {"wolf 2": "smart", "Foes": "simple"}
    assert loaded.simulate(1, tactics=given).tactics == (
        "smart (Party and Wolf 2); simple (Wolf 1 and Boar)"
    )
    with pytest.raises(fracas.MalformedError, match="Did you mean 'Wolf'"):
        loaded.simulate(1, tactics={"Wulf": "simple"})
    with pytest.raises(fracas.EncounterError, match="Did you mean 'Foes'"):
        encounter("aspect", [fighter("Ann")], foes, tactics={"Foe": "simple"})


def test_a_sides_tactics_are_saved_and_reach_its_reinforcements():
    loaded = encounter("aspect", [dummy("Ann")], [dummy("Foe")], tactics={"Foes": "flee 100%"})
    loaded.start(save="rout", seed=1).do("add Foe")
    fight = fracas.resume("rout")
    for line in ("damage Foe 2 1", "auto all"):
        fight.do(line)
    assert "Foe 2 flees." in [line.text for line in fight.log()]


class Sparker(fracas.Bot):
    def move(self, who):
        moves = [move for move in self.moves(who, "attack") if move.action == "spark"]
        return min(moves, key=lambda move: self.health(move.targets[0]), default=None)

    def answer(self, choice):
        return "take" if "take" in choice.options else super().answer(choice)


def test_a_bot_of_ones_own_in_any_number_of_processes():
    loaded = encounter("pathwalker", [walker("Ann")], [walker("Foe")])
    result = loaded.simulate(150, seed=1, tactics={"Ann": Sparker()})
    assert set(result.combatants["Ann"].used) == {"spark", "defense=take"}
    assert result.tactics == "Sparker (Party); smart (Foes)"
    assert result == loaded.simulate(150, seed=1, tactics={"Ann": Sparker()}, jobs=2)
    with pytest.raises(fracas.MalformedError, match="entry point"):
        loaded.start(tactics=Sparker())


def test_a_bot_that_overrides_nothing_is_smart_and_can_ask_for_odds():
    seen = []

    class Curious(fracas.Bot):
        def move(self, who):
            if not seen:
                seen.append((self.odds(self.moves(who)[0]).chances["hits"], self.tracks(who)))
            return super().move(who)

    loaded = encounter("pathwalker", [walker("Ann")], [walker("Foe")])
    assert told(loaded, Curious()) == told(loaded, "no plan")
    assert seen == [(1 - Fraction(5, 6) ** 4, {"life": 10})]


def test_a_bot_that_cannot_be_pickled_is_refused():
    bot = Sparker()
    bot.score = lambda move: 0
    with pytest.raises(fracas.MalformedError, match="use one job"):
        fracas.load("example:first-blood").simulate(10, jobs=2, tactics=bot)


def test_an_installed_bot_plays_at_the_table_and_cannot_hang_it(monkeypatch):
    class Pacer(fracas.Bot):
        def move(self, who):
            return self.moves(who, "move")[0]

    for name, bot in (("sparker", Sparker), ("pacer", Pacer)):
        monkeypatch.setitem(installed(), name, SimpleNamespace(load=lambda bot=bot: bot))
    ann = walker("Ann", talents={"feet": {"move_discount": 5}})
    loaded = encounter("pathwalker", [ann], [walker("Foe")], places=PLACES)
    assert "with axe" not in " ".join(played(loaded, "sparker"))
    with pytest.raises(fracas.IllegalError, match="never end Ann's turn"):
        played(loaded, "pacer")


@pytest.mark.parametrize(
    ("methods", "why"),
    [
        ({"move": lambda self, who: "axe"}, "not a Move of theirs"),
        ({"move": lambda self, who: self.moves(who)[0]._replace(action="bow")}, "no such action"),
        ({"move": lambda self, who: self.moves(who)[0]._replace(targets=())}, "needs a target"),
        ({"move": lambda self, who: self.moves(who, "move")[0]._replace(place=0)}, "already there"),
        ({"move": lambda self, who: self.moves(who, "move")[0]}, "never end Ann's turn"),
        ({"move": lambda self, who: self.moves(who, "healing")}, "Did you mean 'heal'"),
        ({"answer": lambda self, choice: "duck"}, "with 'duck'"),
    ],
)
def test_a_bots_slips_are_named(methods, why):
    ann = walker("Ann", talents={"feet": {"move_discount": 5}})
    loaded = encounter("pathwalker", [ann], [walker("Foe")], places=PLACES)
    with pytest.raises(fracas.FracasError, match=why):
        loaded.simulate(5, seed=1, tactics={"Ann": type("Slip", (fracas.Bot,), methods)()})
