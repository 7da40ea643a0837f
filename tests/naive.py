"""Best play by brute force, which shares nothing with the solver but the rules."""

from itertools import product

from fracas.engine.actions import Move, act, action_of, objection
from fracas.engine.outcome import outcome_of
from fracas.engine.state import State
from fracas.engine.table import Table
from fracas.engine.tracks import INITIATIVE
from fracas.engine.turns import begin, end_turn


class Fork(Exception):
    pass


class Scripted(Table):
    def __init__(self, state, script, fixed):
        super().__init__(state)
        self.script, self.fixed = list(script), fixed

    def roll(self, who, purpose, roll, sources=()):
        if not self.script:
            raise Fork(None, [(value, weight / roll.ways) for value, weight in roll.cases()])
        return self.script.pop(0)

    def decide(self, choice):
        if choice.who is None:
            return choice.options[0]
        name = choice.question.name
        fixed = self.fixed.get(f"{choice.who.name}:{name}", self.fixed.get(name))
        if fixed in choice.options:
            return fixed
        if not self.script:
            raise Fork(choice.who, [(option, 1) for option in choice.options])
        return self.script.pop(0)


def moves_of(who, more, without):
    """Every action at everyone and everywhere. `more` has further names, each with settings."""
    state = who.state
    own = [(name, ()) for name, action in who.actions.items() if not action.gm]
    for name, settings in own + more.get(who.name, []):
        aim = action_of(Move(who, name, settings=settings)).aim
        targets = {"enemy": who.enemies, "ally": who.allies, "anyone": state.cast}.get(aim)
        aims = [(other,) for other in targets] if targets else [()]
        places = range(len(state.places.names)) if aim == "place" else [-1]
        for aimed, place in product(aims, places):
            move = Move(who, name, aimed, place, settings)
            if name not in without and objection(move) is None:
                yield move


def best_value(encounter, fixed=None, more=None, without=()):
    """The first side's chance, by value iteration from nothing."""
    state = State(encounter._setup)
    state.agenda.append((begin, ()))
    start = state.key(), ()
    nodes, todo, values = {}, [start], {}
    while todo:
        node = key, script = todo.pop()
        if node in values:
            continue
        values[node] = 0.0
        assert len(values) < 100_000, "This fight is too large for brute force."
        state.restore(key)
        if state.agenda:
            try:
                Scripted(state, script, fixed or {}).step()
                who, onward = None, [((state.key(), ()), 1)]
            except Fork as fork:
                who, cases = fork.args
                onward = [((key, (*script, value)), chance) for value, chance in cases]
        elif outcome := outcome_of(state):
            values[node] = float(outcome.winner == 0)
            continue
        else:
            for each in state.cast:
                each.set_cell(INITIATIVE, 0)
            who, onward = state.active[0], []
            standing = [each for each in state.active if each.standing]
            moves = [move for each in standing for move in moves_of(each, more or {}, without)]
            for step in [(end_turn, ()), *((act, (move,)) for move in moves)]:
                state.agenda[:] = [step]
                onward.append(((state.key(), ()), 1))
        nodes[node] = (sum if who is None else max if who.side == 0 else min), onward
        todo += [other for other, _ in onward]
    numbers = {node: number for number, node in enumerate(values)}
    graph = [
        (numbers[node], pick, [(numbers[other], chance) for other, chance in onward])
        for node, (pick, onward) in reversed(nodes.items())
    ]
    return iterated(graph, list(values.values()))[0]


def iterated(graph, values):
    """Each row of the graph is a node, how it picks, and what follows it with its chance."""
    change = 1.0
    while change > 1e-12:
        change = 0.0
        for node, pick, onward in graph:
            value = pick([values[other] * chance for other, chance in onward])
            change, values[node] = max(change, value - values[node]), value
    return values
