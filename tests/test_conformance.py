"""Every ruleset passes the suite, and the suite catches what it is meant to."""

import itertools
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from scene import ENCOUNTERS

import fracas
from fracas import rulesets
from fracas.dice.rolls import Roll
from fracas.engine import is_compiled
from fracas.engine.actions import Action, Move, objection, settled
from fracas.engine.state import State
from fracas.engine.table import Table
from fracas.rulesets.aspect import attacks
from fracas.rulesets.aspect.parts import HP, LOAD
from fracas.testing import check_ruleset, transcript

HERE = Path(__file__).parent
GAMES = ["aspect", "axiom", "greytavern", "pathwalker"]
uncompiled = pytest.mark.skipif(is_compiled(), reason="Compiled rules cannot be patched.")


def test_the_four_games_are_installed():
    assert set(GAMES) <= set(rulesets.names())


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", GAMES)
def test_conformance(name, seed):
    check_ruleset(name, [seed], encounters=[(ENCOUNTERS / f"{name}.yaml").read_text()])


@pytest.mark.parametrize("name", GAMES)
def test_golden_transcript(name):
    """After a change that is meant, run with FRACAS_GOLDEN=write and read the difference."""
    text = transcript(fracas.load(ENCOUNTERS / f"{name}.yaml"), seed=1)
    file = HERE / "golden" / f"{name}.txt"
    if os.environ.get("FRACAS_GOLDEN") == "write":
        file.write_text(text, encoding="utf-8")
    assert text == file.read_text(encoding="utf-8")


@pytest.mark.parametrize("file", sorted(ENCOUNTERS.iterdir()), ids=lambda file: file.name)
def test_every_reference_encounter_plays_to_its_end(file):
    assert fracas.load(file).start(auto=True, seed=2).view().winner


def test_an_uncompiled_actions_attributes_reach_the_engine():
    class Hostile:
        purpose = "attack"
        aim = "enemy"

    class Shot(Hostile, Action):
        reach = property(lambda self: 2)

    state = State(fracas.load("example:thorn-abbot")._setup)
    kessa, abbot = state.cast[0], state.cast[6]
    kessa.actions["shot"] = settled(Shot("shot"))
    assert kessa.distance(abbot) == 2
    assert objection(Move(kessa, "shot", (abbot,)), in_turn=True) is None


ONLY_AREAS = """
ruleset: aspect
sides:
  Party:
    - &caster
      name: Ann
      hp: 3
      evasion: 5
      aspects: {control: 2}
      spells: {burst: {aspect: control, damage: 3, cost: 2, area: large, resist: reflex}}
  Foes:
    - {<<: *caster, name: Bo}
"""


def overkill(table, target, raw, kind, by, *_):
    target[HP] -= 100


def remembering(count=itertools.count()):  # noqa: B008
    def wound(table, target, raw, kind, by, *_):
        target[LOAD] = next(count)

    return wound


def spreading(table, target, raw, kind, by, *_):
    """Reads the other targets, which odds may have forgotten."""
    table.hurt(target, HP, sum(other[HP] > 0 for other in table.state.cast) % 2, by)


def unmarked(table, target, raw, kind, by, *_):
    table.then(unnamed_step, by)


def unnamed_step(table, who):
    table.roll(who, "more", attacks.total("1d4"))


@uncompiled
@pytest.mark.parametrize(
    ("broken", "fault"),
    [
        (overkill, "out of bounds"),
        (remembering(), "differs|do the same|disagree"),
        (spreading, "disagree|its sweep"),
        (unmarked, "cannot be saved"),
    ],
)
def test_the_suite_catches_a_broken_rule(broken, fault, monkeypatch):
    monkeypatch.setattr(attacks, "wound", broken)
    # Other tactics fight on for ages.
    monkeypatch.setattr("fracas.testing.randomness._TACTICS", ("simple",))
    with pytest.raises((AssertionError, TypeError), match=fault):
        check_ruleset("aspect", range(60), encounters=[ONLY_AREAS] * 200)


@uncompiled
def test_the_suite_catches_loaded_dice(monkeypatch):
    monkeypatch.setattr(Roll, "draw", lambda roll, random: roll.cases()[-1][0])
    with pytest.raises(AssertionError, match="disagree with sampling"):
        check_ruleset("greytavern")  # Pathwalker's Counters would never end on such dice.


@uncompiled
def test_the_suite_catches_the_standing_dead(monkeypatch):
    monkeypatch.setattr(Table, "review", lambda table, who: None)
    with pytest.raises(AssertionError, match="up at 0"):
        check_ruleset("aspect")


def test_a_game_in_another_package_works_everywhere_once_installed(tmp_path):
    source = shutil.copytree(HERE.parent / "examples" / "plain20", tmp_path / "source")
    pip = ["-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation"]
    paths = (str(tmp_path / "site"), os.environ.get("PYTHONPATH"))
    env = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}

    def run(*args, typed=""):
        command = [sys.executable, *args]
        done = subprocess.run(
            command,
            cwd=tmp_path,
            env=env,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def command(*args, typed=""):
        return run("-m", "fracas", *args, typed=typed)

    run(*pip, "--target", "site", str(source))
    assert "parry" in command("rules", "plain20")
    assert "Hill ogre" in command("bestiary", "plain20", "brute")
    command("new", "plain20", "orcs.yaml")
    odds = json.loads(command("odds", "orcs.yaml", "Knight", "sword", "Orc 1", "--json"))
    # 8 or more hits, and 1d8+3 less the parry of 3 never reaches 9.
    assert (odds["chances"], odds["after"]["Orc 1"]["down"]) == ({"hits": "13/20"}, "0")
    assert (
        json.loads(command("sim", "orcs.yaml", "-n", "50", "--jobs", "2", "--json"))["fights"] == 50
    )
    command("play", "orcs.yaml", "--dice", "typed", typed="20\n1\n2\nsword Orc 1\n15\n5\n")
    assert "Orc 1 loses 8 HP" in command("resume", typed="no\n")
    run("-c", "import fracas.testing; fracas.testing.check_ruleset('plain20', range(8))")
