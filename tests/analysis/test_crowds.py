"""In a crowd, the work and the memory of a decision stay level, and it is still a good one."""

import threading
from concurrent.futures import Executor, Future

import pytest
from adepts import ART, BURST, adept
from games import fighter, walker
from greytavern.speakers import speaker
from scene import encounter

from fracas.analysis.simulation.arena import Arena
from fracas.analysis.simulation.workers import WorkerPool
from fracas.analysis.stalemate import MANY_COMBATANTS, MOST_QUIET_ROUNDS, Stalemate
from fracas.analysis.tactics import weighing
from fracas.analysis.tactics.smart import Smart
from fracas.analysis.tactics.worth import appraiser_of
from fracas.engine import is_compiled
from fracas.engine.state import State
from fracas.engine.turns import begin

SHEETS = {"aspect": fighter, "axiom": adept, "greytavern": speaker, "pathwalker": walker}


def mirror(game, number):
    party, foes = ([SHEETS[game](name) | {"count": number}] for name in ("Ann", "Foe"))
    return encounter(game, party, foes)


def in_turn(loaded):
    state = State(loaded._setup)
    state.active = (state.cast[0],)
    return state


def unlike(number):
    return [fighter(f"Foe{n}x", hp=3 + n % 7, evasion=8 + n // 7) for n in range(number)]


@pytest.mark.parametrize("game", SHEETS)
def test_a_larger_crowd_of_like_sheets_keeps_no_more_options(game):
    sizes = []
    for number in (20, 60):
        state, tactics = State(mirror(game, number)._setup), Smart()
        state.agenda.append((begin, ()))
        Arena(state, tactics).fight(1, 1)
        sizes.append(tactics.mind.situations.size)
    assert 0 < sizes[1] < 2 * sizes[0] < 400


def test_one_more_decision_among_unlike_sheets_needs_few_odds_and_small_states():
    party = [fighter("Ann"), fighter("Bo", hp=7)]
    state, tactics = in_turn(encounter("aspect", party, unlike(200))), Smart()
    appraiser = appraiser_of(state.setup)
    assert tactics.moves(state.cast[0])
    known, state.active = len(appraiser.outlooks), (state.cast[1],)
    assert tactics.moves(state.cast[1])
    assert len(appraiser.outlooks) - known < 30
    assert len(appraiser.stage.state.cells) <= 3 * state.width


def test_like_sheets_under_their_own_names_are_one_kind():
    loaded = encounter("aspect", [fighter("Ann")], [fighter(f"Foe{n}x") for n in range(30)])
    assert len(appraiser_of(loaded._setup).stage.doubles) == 2


@pytest.mark.parametrize("game", SHEETS)
def test_all_who_are_alike_tie_and_a_hurt_one_is_better(game):
    state = in_turn(mirror(game, 30))
    ann, foes = state.cast[0], state.sides[1]
    assert [move.targets for move in Smart().moves(ann)] == [(foe,) for foe in foes]
    for track in state.rules.healths:
        foes[17][track] = 2
    assert [move.targets for move in Smart().moves(ann)] == [(foes[17],)]


def test_the_order_of_the_file_decides_no_shortlist():
    picks = []
    for foes in (unlike(70), unlike(70)[::-1]):
        state = in_turn(encounter("aspect", [fighter("Ann")], foes))
        picks.append({move.targets[0].name for move in Smart().moves(state.cast[0])})
    assert picks[0] == picks[1] != set()


def test_frail_enemies_who_cannot_be_hit_do_not_fill_the_shortlist():
    ghosts = [fighter(f"Ghost{n}x", hp=1, evasion=40 + n) for n in range(20)]
    state = in_turn(encounter("aspect", [fighter("Ann")], [*ghosts, fighter("Ogre", hp=30)]))
    assert [move.targets[0].name for move in Smart().moves(state.cast[0])] == ["Ogre"]


@pytest.mark.skipif(is_compiled(), reason="Compiled constants cannot be changed.")
@pytest.mark.parametrize("game", SHEETS)
def test_with_a_few_hurt_the_moves_are_those_of_weighing_everyone(game, monkeypatch):
    state, compared = State(mirror(game, 20)._setup), []
    state.agenda.append((begin, ()))

    class Comparing(Smart):
        def moves(self, who):
            monkeypatch.setattr(weighing, "CROWD", 500)
            everyone = super().moves(who)
            monkeypatch.undo()
            compared.append(set(everyone) == set(super().moves(who)))
            return everyone

    Arena(state, Comparing()).fight(1, 1)
    assert len(compared) > 40 and all(compared[:40])


def test_each_of_many_in_an_area_picks_its_better_save():
    foe = {"count": 8, "body": 6, "speed": 1, "powers": {"shield": {"effect": "absorption"}}}
    ann = adept("Ann", {"it": BURST | {"area": "large"}}, health=200) | {"weapons": {}}
    catalog = {"traditions": {"art": ART}}
    loaded = encounter("axiom", [ann], [adept("Foe", **foe)], catalog=catalog)
    result = loaded.simulate(5, seed=1, tactics={"Party": "simple"})
    assert result.combatants["Ann"].used["it"].mean > 1
    used = [own.used for own in result.combatants.values() if "save=body" in own.used]
    assert len(used) == 8


@pytest.mark.parametrize(("more", "stalls"), [(0, False), (1, True)])
def test_a_crowd_stalls_though_someone_is_always_at_a_new_low(more, stalls):
    foes = [walker("Foe", life=90, count=MANY_COMBATANTS - 1 + more)]
    state = State(encounter("pathwalker", [walker("Ann")], foes)._setup)
    stalemate, (life,), foes = Stalemate(Smart()), state.rules.healths, state.sides[1]
    reached = []
    for state.round in range(1, MOST_QUIET_ROUNDS // 2):
        for foe in foes:
            foe[life] = 90
        foes[state.round % len(foes)][life] -= 1 + state.round // len(foes)
        reached.append(stalemate.reached(state))
    assert any(reached) == stalls


def test_a_crowd_that_is_worn_down_does_not_stall():
    state = State(encounter("pathwalker", [walker("Ann")], [walker("Foe", count=40)])._setup)
    stalemate, (life,), foes = Stalemate(Smart()), state.rules.healths, state.sides[1]
    for state.round in range(1, 360):
        foes[state.round % len(foes)][life] -= 1
        assert not stalemate.reached(state)


def test_a_stop_does_not_wait_for_a_long_batch():
    stop, timer = threading.Event(), []

    class Stuck(Executor):
        """Plays the first batch, and never another."""

        def submit(self, work, *args):
            future = Future()
            if not timer:
                future.set_result(work(*args))
                timer.append(threading.Timer(0.05, stop.set))
                timer[0].start()
            return future

    with WorkerPool(100, executor=Stuck(), stop=stop) as workers:
        played = list(workers.play(len, ((batch,) for batch in workers.batches(range(100)))))
    assert (played, workers.stopped) == ([1], True)
