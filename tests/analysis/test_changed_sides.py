"""What was pending when someone changed sides goes on by the sides as they are now."""

from dataclasses import replace

import pytest
from adepts import BOLT, axiom, roll
from aspect.fighters import four
from games import PLACES, pathwalker

import fracas
from fracas.analysis.sampled import SampledTable
from fracas.analysis.simulation.trial import Trial
from fracas.engine.tactics import Tactics
from fracas.play.record.snapshots import state_to
from fracas.rulesets.axiom.parts import ABSORB


def finished(scene, tactics=None, **sides):
    """Go on with the open action under these sides. Returns what was rolled and asked."""
    state = scene.fight._session.live.state
    members = tuple(replace(m, side=sides.get(m.name, m.side)) for m in state.setup.members)
    trial = Trial(replace(state.setup, members=members), state=state_to(state))
    asked = []

    class Noting(SampledTable):
        def roll(self, who, purpose, roll, sources=()):
            asked.append((str(who), purpose))
            return super().roll(who, purpose, roll, sources)

        def decide(self, choice):
            asked.append((str(choice.who), choice.question.name))
            return super().decide(choice)

    Noting(trial.opening(), tactics or trial.tactics()).finish()
    return asked


def test_a_new_ally_makes_no_parting_attack():
    scene = four().open("move bank")
    assert finished(scene, Tactics())[0] == ("Foe", "parting_attack")
    assert finished(scene, Tactics(), Foe="Party")[0] == ("Imp", "parting_attack")


def test_a_new_enemy_absorbs_nothing():
    scene = axiom(imp={"powers": {"shield": {"effect": "absorption"}}}).open("it Foe", roll(3))
    assert finished(scene, Tactics())[0] == ("Imp", ABSORB.name)
    assert finished(scene, Tactics(), Imp="Party") == []


def test_a_zone_does_not_test_a_new_ally():
    zone = {"effect": "protective_zone", "applies_to": "power"}
    scene = axiom(zone, foe={"at": "ridge"}, places=PLACES).do("it", roll(3)).open("move Foe ford")
    assert finished(scene) == [("Foe", "Speed Save")]
    assert finished(scene, Foe="Party") == []


def test_the_tactics_answer_when_no_enemy_is_left():
    scene = axiom(BOLT, rulings={"fatigue": True}).open("it Foe", roll(3, wild=6))
    assert finished(scene, Foe="Party", Imp="Party")[0] == ("Ann", "critical")


def test_an_action_cannot_be_taken_away_in_its_middle():
    scene = pathwalker().open("heal")
    scene.refuses("set Ann path_die none", "Ann is in the middle of heal")
    with pytest.raises(fracas.IllegalError, match="Ann is in the middle of heal"):
        finished(scene, Ann="Foes")
