"""The manual's variant, as a file in the data folder. CI also runs this on the compiled build,
where a call that is bound early would ignore the override."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from adepts import ART, BOLT, BURST, adept, roll
from games import fighter, sixes, walker
from greytavern.speakers import speaker
from scene import Scene, encounter

import fracas
from fracas import rulesets
from fracas.api import games
from fracas.testing import check_ruleset

PAGE = (Path(__file__).parent.parent / "docs" / "changing-a-rule.md").read_text(encoding="utf-8")
EXAMPLE = re.findall(r"(?ms)^```python\n(.*?)^```", PAGE)[0]


@pytest.fixture
def put(home):
    def put(text=EXAMPLE, name="mighty"):
        (home / "games").mkdir(parents=True, exist_ok=True)
        (home / "games" / f"{name}.py").write_text(text, encoding="utf-8")

    return put


def duel(ruleset, might=5):
    cast = [walker("Ann", traits={"might": might})], [walker("Foe")]
    return encounter(ruleset, *cast, {"heals_per_fight": 0})


def life(fight):
    return fight.view().combatants["Foe"].tracks["life"]


@pytest.mark.parametrize(
    ("ruleset", "might", "left"), [("mighty", 5, 7), ("mighty", 4, 8), ("pathwalker", 5, 8)]
)
def test_the_rule_holds_in_play_and_in_a_saved_fight(put, ruleset, might, left):
    put()
    scene = Scene(duel(ruleset, might), [6], save=True).do("axe Foe", sixes(2, might), "take")
    assert life(scene.fight) == left
    again = fracas.resume(scene.fight.name)
    for line in ("axe Foe", "=2", "take"):
        again.do(line)
    assert life(again) == 2 * left - 10


def test_the_rule_holds_in_odds(put):
    put()
    usual, mighty = (
        duel(ruleset).odds("Ann", "axe", "Foe", choose={"defense": "take"}).after["Foe"].loss
        for ruleset in ("pathwalker", "mighty")
    )
    assert mighty == pytest.approx({lost + bool(lost): chance for lost, chance in usual.items()})


def test_the_rule_holds_in_simulation_on_two_workers(put, tmp_path):
    def run(*words):
        command = [sys.executable, "-m", "fracas", *words]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    put()
    listed = run("rules")
    assert "mighty blows" in listed and listed.split()[-1].endswith("games")
    run("new", "mighty")
    text = (tmp_path / "mighty.yaml").read_text(encoding="utf-8")
    (tmp_path / "usual.yaml").write_text(text.replace("mighty", "pathwalker"), encoding="utf-8")
    how = ("-n", "60", "--seed", "1", "--tactics", "simple", "--jobs", "2", "--json")
    result = json.loads(run("compare", "usual.yaml", "mighty.yaml", *how))
    alone = fracas.loads(text).simulate(60, seed=1, tactics="simple", jobs=1)
    assert json.loads(run("sim", "mighty.yaml", *how))["rounds"]["mean"] == alone.rounds.mean
    assert result["second"]["rounds"]["mean"] < result["first"]["rounds"]["mean"]


def test_the_variant_has_the_originals_bestiary_and_conforms(put):
    put()
    foes = [[foe.name for foe in fracas.bestiary(name)] for name in ("mighty", "pathwalker")]
    assert foes[0] == foes[1] != []
    check_ruleset("mighty", seeds=range(1))


def test_a_sheet_with_a_new_key_that_must_be_given_inherits_no_foes(put):
    put(f"{EXAMPLE}\n    class sheet(Pathwalker.sheet):\n        vigor: int\n")
    assert not fracas.bestiary("mighty")


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("damage):", "damage)", r"line 8 of .*mighty\.py: expected ':'"),
        ("import Pathwalker", "import Pathwalkr", "line 1 of .*ImportError"),
        ('    name = "mighty"\n', "", 'needs the line: name = "mighty"'),
        ("def hit_damage", "def hit_damge", "no rule called hit_damge. Did you mean hit_damage?"),
        ("    def hit_damage", "def hit_damage", "hit_damage is outside the class"),
        ("traits.might", "traits.mite", "hit_damage is broken at line 9 of .*mite"),
        ("self, attacker", "attacker", "hit_damage is broken in .*3 positional arguments"),
        ("damage + 1", "damage / 2", "must give a whole number. To divide, use //"),
        ("return damage + 1", "return", "gave None.*End it with `return`"),
    ],
)
def test_a_mistake_in_the_file_is_told_plainly(put, old, new, told):
    put(EXAMPLE.replace(old, new))
    with pytest.raises(fracas.MalformedError, match=told):
        duel("mighty").odds("Ann", "axe", "Foe")


@pytest.mark.parametrize(
    ("name", "told"), [("axiom", "name of the game axiom"), ("My Game", "Rename")]
)
def test_a_file_with_a_bad_name_is_reported_and_harms_no_other_game(put, name, told):
    put(name=name)
    found, (fault,) = games.games()
    assert told in fault and "axiom" in [game["name"] for game in found]
    assert rulesets.find("axiom").title == "AxiomRPG"


def _pathwalker():
    return Scene(encounter("varied", [walker("Ann", now={"life": 5})], [walker("Foe")]), [6])


def _aspect():
    spell = {"aspect": "control", "cost": 1}
    spells = {"mend": spell | {"heal": 2}}
    spells["blast"] = spell | {"damage": 4, "area": "small", "resist": "reflex"}
    cast = [fighter("Ann", spells=spells, now={"hp": 5})], [fighter("Foe")]
    return Scene(encounter("varied", *cast), 12, 11)


def _axiom():
    powers = {"bolt": BOLT, "burst": BURST, "mend": {"effect": "heal"}}
    perks = {"balm": {"effect": "heal", "heal": 2}}
    cast = [adept("Ann", powers, perks=perks, now={"health": 5})], [adept("Foe")]
    return Scene(encounter("varied", *cast, catalog={"traditions": {"art": ART}}), 4, 3)


def _greytavern():
    cast = [speaker("Ann"), speaker("Bo", now={"strength": 5})], [speaker("Foe")]
    return Scene(encounter("varied", *cast), [20], [10], [1])


SCENES = {"Pathwalker": _pathwalker, "Aspect": _aspect, "Axiom": _axiom, "GreyTavern": _greytavern}
#: With a method that adds 1: a line and its script, and what someone's track then stands at.
ADJUSTED = [
    ("Pathwalker", "hit_damage", ("axe Foe", 2, "take"), "Foe life 7"),
    ("Pathwalker", "to_dodge", ("axe Foe", 2, "dodge", 3, "no"), "Foe life 8"),
    ("Pathwalker", "to_endure", ("axe Foe", 2, "endure", 3), "Foe life 8"),
    ("Pathwalker", "to_counter", ("axe Foe", 2, "counter", 2), "Foe life 8"),
    ("Pathwalker", "healing", ("heal", [2]), "Ann life 8"),
    ("Aspect", "hit_damage", ("sword Foe", 14), "Foe hp 7"),
    ("Aspect", "area_damage", ("blast Foe", 20, 3), "Foe hp 7"),
    ("Aspect", "wound_hp", ("sword Foe", 11), "Foe hp 7"),
    ("Aspect", "healing", ("mend",), "Ann hp 8"),
    ("Axiom", "hit_damage", ("club Foe", 2), "Foe health 27"),
    ("Axiom", "hit_damage", ("bolt Foe", roll(2)), "Foe health 27"),
    ("Axiom", "area_damage", ("burst Foe", roll(3), "body", 0), "Foe health 26"),
    ("Axiom", "healing", ("mend", roll(2)), "Ann health 8"),
    ("Axiom", "healing", ("balm",), "Ann health 8"),
    ("Axiom", "healing", ("medicine", 3, 3), "Ann health 9"),
    ("GreyTavern", "hit_damage", ("cutting assault Foe", [7]), "Foe strength 15"),
    ("GreyTavern", "reaction_score", ("cutting assault Foe", [7]), "Foe strength 20"),
    ("GreyTavern", "healing", ("buoy Bo",), "Bo strength 10"),
]


@pytest.mark.parametrize(("game", "method", "script", "after"), ADJUSTED)
def test_each_method_changes_its_number(put, game, method, script, after):
    lines = (
        f"from fracas.rulesets.{game.lower()} import {game}",
        f"class Varied({game}):",
        "    name = 'varied'",
        f"    def {method}(self, who, other, number): return number + 1",
    )
    put("\n".join(lines), "varied")
    name, track, value = after.split()
    assert SCENES[game]().do(*script)[name].tracks[track] == int(value)


@pytest.mark.parametrize("game", SCENES)
def test_each_method_is_tested_and_on_the_page(game):
    methods = set(rulesets.find(game).adjustable)
    assert methods == {method for own, method, _, _ in ADJUSTED if own == game}
    assert all(f"`{method}(self" in PAGE for method in methods)
