"""A setting or an option that is accepted changes the outcome for some dice."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

import fracas
from fracas.analysis.chain import visits
from fracas.analysis.exact import BUDGET, Graph, budget_of
from fracas.analysis.position import aimed
from fracas.engine.actions import Move, act, objection
from fracas.engine.effects import Effect
from fracas.engine.state import State
from fracas.engine.tactics import Tactics

#: For each game, a fight in which the first of the party can do all that the game has.
ENCOUNTERS = {
    "aspect": """
        ruleset: aspect
        rulings: {stress_for_hp: true}
        places: {ford: {bank: near, ridge: far}}
        sides:
          Party:
            - name: Ann
              hp: 9
              evasion: 6
              action_bonus: 0
              aspects: {control: 3}
              weapons: {sword: {aspect: control, damage: 1d8, cost: 2}}
              spells:
                burst: {aspect: control, damage: 2d4, cost: 2, area: small, resist: reflex}
                darts: {aspect: control, darts: 2, cost: 2}
            - {name: Bo, hp: 9, evasion: 6}
          Foes:
            - name: Foe
              count: 2
              hp: 9
              evasion: 6
              shield: true
              aspects: {control: 2, reflex: 3}
              weapons: {club: {aspect: control, damage: 1d4, cost: 1}}
    """,
    "axiom": """
        ruleset: axiom
        rulings: {weapon_criticals: true}
        places: {ford: {bank: near, ridge: far}}
        catalog:
          traditions:
            art: {attribute: wit, category: force, damage_type: fire, projection: true}
        sides:
          Party:
            - name: Ann
              body: 2
              speed: 2
              wit: 3
              talents: {art: 2}
              weapons: {club: {attribute: body}}
              powers:
                bolt: {tradition: art, effect: attack}
                burst: {tradition: art, effect: attack, area: small, condition: blinded}
                hex: {tradition: art, effect: condition}
                drag: {tradition: art, effect: threshold_increase, applies_to: attack}
                cheer: {tradition: art, effect: bonus_dice, applies_to: attack}
                guard: {tradition: art, effect: save_bonus, applies_to: power}
                cloak: {tradition: art, effect: resistance}
                hush: {tradition: art, effect: ward}
                wall: {tradition: art, effect: barrier}
                mend: {tradition: art, effect: heal}
            - {name: Bo, body: 2, speed: 2, wit: 2, now: {health: 9}, conditions: [exhausted]}
          Foes:
            - {name: Foe, count: 2, body: 3, speed: 2, wit: 1, vulnerable: frost}
            - name: Warder
              at: ridge
              body: 1
              speed: 2
              wit: 1
              talents: {art: 1}
              powers: {shield: {tradition: art, effect: absorption}}
    """,
    "greytavern": """
        ruleset: greytavern
        sides:
          Party:
            - &sheet
              name: Ann
              society: 2
              station: 2
              energies: {all: 40}
              vitalities: {all: 30}
              types: {all: {attempt: 22, result: 4, deflection: 8, resistance: 2}}
              approaches: {all: {strike: 2, effect: 3, defense: 4, prevention: 1}}
              strings: {flurry: cutting piercing assault}
            - {<<: *sheet, name: Bo, now: {strength: 9, wit: 10}}
          Foes:
            - {<<: *sheet, name: Foe}
    """,
    "pathwalker": """
        ruleset: pathwalker
        places: {ford: {bank: near, ridge: far}}
        sides:
          Party:
            - name: Ann
              life: 12
              now: {life: 3}
              traits: {might: 3, magic: 3}
              weapons: {axe: {trait: might}}
              powers: {spark: {range: far}}
            - {name: Bo, life: 12, now: {life: 3}}
          Foes:
            - {name: Foe, traits: {might: 3, magic: 3, swiftness: 3, endurance: 3}}
    """,
}
#: Of the legal ways to aim each action, this many are tried.
AIMS = 2
#: Words to try for settings that take any text.
WORDS = {
    "to": ("bank",),
    "damage_type": ("frost",),
    "against": ("frost",),
    "condition": ("prone", "wit"),
    "removes": ("worst",),
}
#: Some settings bear only on a condition, or on the second zone of a critical.
BESIDE = {"duration": (("condition", "blinded"),)}
#: Questions that no action raises.
BETWEEN_ACTIONS = {"tribulation", "last_stand", "fate", "hp_picks"}
ANSWERS = ({}, {"critical": "second"}, {"critical": "second", "second": "ward_field"})


class Fixed(Tactics):
    def __init__(self, answers):
        super().__init__()
        self.answers = answers

    def answer(self, choice):
        option = self.answers.get(choice.question.name, "")
        return option if choice.allows(option) else choice.options[0]


def moves_of(game):
    """In a turn that all of the party share, and that the foes follow."""
    state = State(fracas.loads(ENCOUNTERS[game])._setup)
    party, foes = state.sides
    state.order = (party, *((foe,) for foe in foes))
    state.active, state.waiting = party, state.order[1:]
    if game == "axiom":
        # A kind of danger matters only to one who is guarded against it.
        guards = (Effect("guard", who, "save_bonus", who, "frost", 1) for who in state.cast)
        state.effects += tuple(guards)
    random = Random(game)
    for action in party[0].actions.values():
        moves = [move for move in aimed(party[0], action) if objection(move) is None]
        for move in random.sample(moves, min(AIMS, len(moves))):
            yield action, move


def endings(move, answers):
    """The chance of each headline and whole state after a move, and the options on the way."""
    state = move.actor.state
    state.agenda[:] = [(act, (move,))]
    graph = Graph(state, Fixed(answers), budget_of(BUDGET))
    state.agenda.clear()
    chances = Counter()
    for node, chance in enumerate(visits(graph.edges, Fraction(1))[0]):
        if not graph.edges[node]:
            chances[graph.keys[node]] += chance
        for headline, weight in graph.notes[node].items():
            chances[headline] += chance * weight / sum(graph.edges[node].values())
    return chances, {question.name: list(legal) for question, legal in graph.table.asked.items()}


def outcome(move, answers):
    """None if the move is refused as it is said."""
    try:
        return None if objection(move) else endings(move, answers)[0]
    except fracas.MalformedError:
        return None


def can_change(move, name, setting):
    numbers = [str(n) for n in (-1, 1, 2, 3) if setting.low <= n <= setting.high]
    for answers, beside in product(ANSWERS, ((), BESIDE.get(name, ()))):
        plain = outcome(move._replace(settings=beside), answers)
        for value in WORDS.get(name) or setting.words or numbers:
            said = move._replace(settings=(*beside, (name, value)))
            # The Aspect that pays for an action decides only whether it can be paid for.
            if outcome(said, answers) not in (None, plain) or (
                name == "aspect" and objection(said)
            ):
                return True
    return False


@pytest.mark.parametrize("game", ENCOUNTERS)
def test_each_setting_that_an_action_offers_can_change_what_it_does(game):
    offered, telling = set(), set()
    for action, move in moves_of(game):
        for name, setting in action.settings.items():
            offered.add((move.action, name))
            if can_change(move, name, setting):
                telling.add((move.action, name))
    assert offered and offered - telling == set()


@pytest.mark.parametrize("game", ENCOUNTERS)
def test_each_option_that_is_offered_can_change_the_outcome(game):
    idle, met = [], set()
    moves = [move for _, move in moves_of(game)]
    if game == "axiom":
        moves.append(Move(moves[0].actor, "improvise", settings=(("effect", "resistance"),)))
    for move in moves:
        seen, todo = set(), [{}]
        for answers in todo:
            usual, offered = endings(move, answers)
            for name in [name for name in offered if name not in seen]:
                seen.add(name)
                for option in offered[name][1:]:
                    todo.append(answers | {name: option})
                    if endings(move, todo[-1])[0] == usual:
                        idle.append(f"{move.action} {todo[-1]}")
        met |= seen
    assert idle == []
    assert met == {question.name for question in move.actor.state.rules.questions} - BETWEEN_ACTIONS
