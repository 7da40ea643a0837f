"""The exact driver's two ways to do less work give the odds that following every path gives."""

import pytest
from games import aspect, fighter
from scene import encounter

from fracas.analysis.exact import BUDGET, Graph, budget_of
from fracas.analysis.odds import _odds, odds_of
from fracas.analysis.tactics.assigned import AssignedTactics
from fracas.dice.rolls import total
from fracas.engine.actions import Move, act
from fracas.engine.effects import Effect
from fracas.engine.questions import Question
from fracas.engine.state import State
from fracas.engine.sweep import sweep, sweep_on
from fracas.engine.tactics import Tactics
from fracas.rulesets.aspect.parts import HP, LOAD

BLAST = {"aspect": "control", "damage": "3d4", "cost": 1, "area": "large", "resist": "reflex"}


class OneByOne(Tactics):
    """The same answers, with none of them foregone."""

    def __init__(self, tactics):
        super().__init__()
        self.name, self.answer = tactics.name, tactics.answer


def cast(*foes, **spell):
    caster = fighter("Ann", aspects={"control": 2}, spells={"blast": BLAST | spell})
    return [caster], [fighter(f"Foe {n}", **foe) for n, foe in enumerate(foes, 1)]


def blast(*foes, **spell):
    state = State(encounter("aspect", *cast(*foes, **spell))._setup)
    return state, Move(state.cast[0], "blast", state.sides[1])


@pytest.mark.parametrize("risk", [None, "highest", "lowest", "all", "4 3"])
def test_a_foregone_pick_gives_the_odds_of_every_set_of_faces(risk):
    state, move = blast({}, {"hp": 1, "aspects": {"reflex": 2}})
    tactics = AssignedTactics(state.setup, {"risk": risk} if risk else {}, default="simple")
    assert odds_of(move, tactics) == odds_of(move, OneByOne(tactics))


@pytest.mark.parametrize("risk", ["highest", "4 3"])
def test_so_does_one_that_is_fixed_for_the_caster_alone(risk):
    loaded = encounter("aspect", *cast({}))
    own, shared = (
        loaded.odds("Ann", "blast", "Foe 1", choose={key: risk}) for key in ("Ann:risk", "risk")
    )
    assert own.after == shared.after != loaded.odds("Ann", "blast", "Foe 1").after


def test_a_standing_pick_at_the_table_is_the_one_that_odds_follow():
    written = encounter("aspect", *cast({}))
    scene = aspect(*cast({})).do("always risk=highest for Ann")
    wanted = written.odds("Ann", "blast", "Foe 1", choose={"risk": "highest"})
    assert scene.fight.odds("blast Foe 1").after["Foe 1"] == wanted.after["Foe 1"]


def test_an_area_takes_one_path_for_each_total_and_no_state_for_each_target():
    state, move = blast(*[{}] * 6)
    state.agenda.append((act, (move,)))
    graph = Graph(
        state, AssignedTactics(state.setup, default="simple"), budget_of(BUDGET), forget=True
    )
    dcs, damages = 7, 10
    assert len(graph.keys) == 2 + 2 * dcs * damages
    assert graph.budget.branches <= dcs * damages * (1 + 2 * 6)


ASKED = Question("asked", ("no", "yes"), "Well?", "anyone")


def mark(table, target, by):
    table.add(Effect("marked", target, "tag"))


def mark_the_caster(table, target, by):
    table.add(Effect(f"marked by {target}", by, "tag"))


def load_the_caster(table, target, by):
    by[LOAD] += 1


def ask(table, target, by):
    table.hurt(target, HP, len(table.choose(target, ASKED)))
    assert table.running[0] is sweep_on, "Tactics must see the whole sweep."


def put_off(table, target, by):
    table.then(mark, target, by)


def explode(table, target, by):
    table.hurt(target, HP, table.roll(by, "more", total("1d100!")) // 50)


def strike(table, target, by, twist):
    """The third target alone, on its last path, does what `twist` does."""
    hp = table.roll(by, "strike", total(f"1d{target.id + 1}"))
    table.hurt(target, HP, hp)
    if target.id == 3 and hp == 4:
        twist(table, target, by)


def strike_all(table, by, twist):
    sweep(table, strike, by.enemies, by, twist)


@pytest.mark.parametrize("twist", [mark, mark_the_caster, load_the_caster, ask, put_off, explode])
def test_a_target_is_run_apart_only_if_it_touches_nothing_else(twist):
    state, _ = blast({}, {"hp": 2}, {}, {"hp": 3})
    state.agenda.append((strike_all, (state.cast[0], twist)))
    quick, whole = (
        _odds(state, list(state.agenda), Tactics(), budget_of(BUDGET), forget)
        for forget in (True, False)
    )
    assert quick.beyond == whole.beyond
    if not whole.beyond:
        assert quick == whole
