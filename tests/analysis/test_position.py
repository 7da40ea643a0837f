"""Positions, legal moves, and the bots that search them."""

from fractions import Fraction
from random import Random

import pytest
from scene import ENCOUNTERS

import fracas
from fracas.analysis.position import legal_moves, position_of
from fracas.engine.actions import Move
from fracas.engine.tracks import STANDING

DUEL = "example:duel-on-the-bridge"


def state_of(fight):
    return fight._session.live.state


def losses(position, who, track):
    """The chance of each value of a track once the action is over, with first options."""
    if position.kind == "end" or position.movers:
        with position:
            return {who[track]: Fraction(1)}
    found = {}
    for choice, chance in (position.chances or {position.choices[0]: 1}).items():
        for value, share in losses(position.after(choice), who, track).items():
            found[value] = found.get(value, 0) + chance * share
    return found


def test_following_a_move_gives_its_exact_odds_and_changes_nothing():
    encounter = fracas.load(DUEL)
    state = state_of(encounter.start(seed=1))
    (brann, captain), before = state.cast, state.key()
    position = position_of(state)
    assert (position.kind, position.who, position.choices[-1]) == ("decision", brann, None)
    found = losses(position.after(Move(brann, "axe", (captain,))), captain, state.vitals[0])
    assert found == encounter.odds("Brann", "axe", "Captain").after["Captain"].tracks["life"]
    assert position.after(None).who is captain
    assert state.key() == before
    with pytest.raises(fracas.IllegalError, match="not one of the choices"):
        position.after(Move(captain, "sabre", (brann,)))


def test_a_live_fight_has_a_position_at_a_roll_and_at_a_question():
    fight = fracas.load(DUEL).start(seed=1, typed_dice=True)
    fight.do("3")
    fight.do("axe Captain")
    rolling = position_of(state_of(fight))
    assert (rolling.kind, rolling.who.name) == ("chance", "Brann")
    assert rolling.chances[0] == Fraction(5, 6) ** 5
    fight.do("6 1 1 1 1")
    asked = position_of(state_of(fight))
    assert (asked.who.name, asked.question.name) == ("Captain", "defense")
    assert asked.choices == ("dodge", "endure", "counter", "take") == rolling.after(1).choices
    brann, captain = state_of(fight).cast
    with asked.after("take"):
        assert captain[captain.state.vitals[0]] == 8
        assert brann.state.rules.budget(brann) == "1 action"


@pytest.mark.parametrize("game", ["aspect", "axiom", "greytavern", "pathwalker"])
def test_any_driver_can_go_on_from_the_key_of_any_position(game):
    state, random = fracas.load(ENCOUNTERS / f"{game}.yaml")._trial("", None).opening(), Random(1)
    position, halfway = position_of(state), 0
    for _ in range(60):
        state.restore(position.key)
        again = position_of(state)
        assert (again.kind, again.who) == (position.kind, position.who)
        assert position.movers or again.choices == position.choices
        if position.kind == "end":
            assert any(who.status == STANDING for who in state.sides[position.winner])
            break
        halfway += bool(position.given)
        position = position.after(random.choice(position.choices[:6]))
    assert halfway or game == "greytavern"


def moves_in(name, actor):
    state = fracas.load(ENCOUNTERS / name)._trial("", None).opening()
    state.agenda.clear()
    state.active = tuple(who for who in state.cast if who.name == actor)
    return {(move.action, move.settings) for move in legal_moves(state.active[0])}


def test_legal_moves_have_composed_strings_and_the_settings_that_a_player_can_list():
    assert ("cutting piercing assault", ()) in moves_in("greytavern.yaml", "Tamsin")
    moves = moves_in("axiom.yaml", "Kessa")
    assert {("firebolt", ()), ("firebolt", (("range", "far"),))} <= moves
    said = {name for _, settings in moves for name, _ in settings}
    assert not said & {"extra", "edge", "damage_type"}
    assert not [action for action, _ in moves if action == "improvise" or "save" in action]


def test_any_set_of_dice_is_among_the_answers():
    fight = fracas.load("example:ogres-larder").start(seed=1)
    state = state_of(fight)
    state.active = (oru,) = tuple(who for who in state.cast if who.name == "Oru")
    position = position_of(state)
    position = position.after(next(m for m in position.choices if m.action == "fireblast"))
    while not position.question:
        position = position.after(position.choices[1])
    faces = position.asked.among
    assert position.who is oru
    assert {"none", " ".join(map(str, sorted(faces)[::-1][:2]))} <= set(position.choices)


class Searching(fracas.Bot):
    def move(self, who):
        here = self.position(who)
        assert here.choices == (*self.moves(who), None)
        return next((m for m in self.moves(who, "attack") if here.after(m).kind == "chance"), None)

    def answer(self, choice):
        with pytest.raises(fracas.IllegalError, match="only in `move`"):
            self.position(choice.who)
        return choice.options[0]


def test_a_bot_that_searches_disturbs_no_dice_and_no_state():
    duel = fracas.load(DUEL)
    searched, plain = (duel.simulate(10, seed=1, tactics=t) for t in (Searching(), "simple"))
    assert (searched.rounds, searched.combatants) == (plain.rounds, plain.combatants)
