"""Who is up, what they can do, and a move from an action's name and settings."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fracas.engine.actions import Action, Move, Setting, action_of
from fracas.engine.conditions import ACTION, can_act, prevented
from fracas.engine.ruleset import AnyRuleset, Joining
from fracas.engine.state import Combatant, State
from fracas.errors import MalformedError, unknown
from fracas.play import names
from fracas.play.habits import read_choice
from fracas.text import keyword, quote, suggest

_NUMBERED = ("attack", "heal", "help", "hinder")


class Order(NamedTuple):
    """A move, and answers given ahead to the questions that it may raise."""

    move: Move
    answers: Mapping[str, str]


def current(state: State) -> Combatant | None:
    """Who acts when a command names nobody: in a shared turn, the first with anything left.

    Those whom a condition keeps from acting come after the others.
    """
    standing = [who for who in state.active if who.standing]
    able = [who for who in standing if can_act(who)]
    free = [who for who in able if not prevented(who, ACTION)]
    return next(iter(free or able or standing), None)


def menu(who: Combatant) -> list[Action]:
    """The actions that get a number."""
    return [a for a in who.actions.values() if a.numbered and a.purpose in _NUMBERED]


def action_in(who: Combatant, text: str, *, exactly: bool) -> tuple[str, str] | None:
    """The action that the text starts with, and the rest."""
    words = text.split(" ")
    starts = ((names.exact(" ".join(words[:n]), who.actions), n) for n in range(len(words), 0, -1))
    found = next(((name, count) for name, count in starts if name), None)
    # A cell of a grid may be only the start of something composed.
    if found is None or not who.actions[found[0]].numbered:
        found = who.state.rules.read_action(who, words) or found
    if found:
        return found[0], " ".join(words[found[1] :])
    if exactly:
        return None
    rest = " ".join(words[1:])
    if re.fullmatch(r"[0-9]{1,3}", words[0]) and 1 <= int(words[0]) <= len(menu(who)):
        return menu(who)[int(words[0]) - 1].name, rest
    # Questions are answered with one letter, so a stray letter must not spend an action.
    if len(words[0]) > 1 and names.starting(words[0], who.actions):
        return names.one_of(words[0], list(who.actions), "action"), rest
    return None


def grid_cells(rules: AnyRuleset) -> list[list[str]]:
    """The action in each cell, row by row."""
    rows, columns = rules.grid or ((), ())
    return [[f"{column} {row}" for column in columns] for row in rows]


def joining_of(who: Combatant) -> Joining:
    rules = who.state.rules
    if rules.joining is None:
        raise MalformedError(f"In {rules.title}, actions cannot be joined or saved.")
    return rules.joining


def saved_actions(who: Combatant) -> dict[str, str]:
    return dict(getattr(who.sheet, joining_of(who).key))


def joined(who: Combatant, cells: Sequence[str]) -> str:
    """The action that some cells of the grid make."""
    rules, joining = who.state.rules, joining_of(who)
    rows = grid_cells(rules)
    known = [cell for row in rows for cell in row]
    for cell in (cell for cell in cells if cell not in known):
        raise unknown(f"part of a {joining.word} called", cell, known)
    if not any(set(cells) <= set(row) for row in rows):
        raise MalformedError(f"The parts of a {joining.word} come from one row.")
    text = joining.action(cells)
    return (rules.read_action(who, text.split(" ")) or (text,))[0]


def unaimed_order(
    actor: Combatant, name: str, settings: Mapping[str, str], *, exactly: bool = False
) -> Order:
    rules = actor.state.rules
    found = action_in(actor, name, exactly=exactly)
    if found is None or found[1]:
        raise MalformedError(f"{actor} has no action {quote(name)}. {suggest(name, actor.actions)}")
    action = action_of(Move(actor, found[0]))
    questions = [question.name for question in rules.questions]
    own, answers = {}, {}
    for key, value in settings.items():
        # A setting that takes any text gives way to a question of its name that has this answer.
        answer = any(q.name == key and keyword(value) in q.options for q in rules.questions)
        if key in action.settings and not (answer and action.settings[key].text):
            own[key] = _setting(key, value, action.settings[key])
        elif key in questions:
            answers[key] = read_choice(rules, key, value)[1]
        else:
            raise unknown(f"setting of {action.name} called", key, [*action.settings, *questions])
    return Order(Move(actor, action.name, settings=tuple(own.items())), answers)


def _setting(key: str, value: str, setting: Setting) -> str:
    if setting.text:
        return value
    if setting.words:
        return names.one_of(keyword(value), setting.words, f"{key} called")
    return str(whole_number(value, key, setting.low, setting.high))


def whole_number(text: str, what: str, low: int, high: int) -> int:
    digits = text.replace("−", "-")
    if not re.fullmatch(r"[-+]?[0-9]{1,9}", digits) or not low <= int(digits) <= high:
        raise MalformedError(
            f"{what} takes a whole number from {low:,} to {high:,}, not {quote(text)}."
        )
    return int(digits)


def likely_targets(who: Combatant, action: Action) -> list[Combatant]:
    """Those whom an action is usually meant for. For healing, the neediest come first."""
    cast = {"enemy": who.enemies, "ally": who.allies}.get(action.aim, ())
    cast = tuple(other for other in cast if other is not who or action.target_optional)
    found = [other for other in cast if (other.present if action.on_fallen else other.standing)]
    return sorted(found, key=_health_left) if action.purpose == "heal" else found


def _health_left(who: Combatant) -> tuple[bool, float, float]:
    """A seat's allies are the party, whose numbers it is sent, so their order tells no secret."""
    rules = who.state.rules
    shares = {track: who[track] / max(1, track.usual(who)) for track in rules.healths}
    return who.standing, min((shares[t] for t in rules.vitals), default=1), sum(shares.values())


def spelt(move: Move) -> str:
    """The command for a move."""
    place = [move.actor.state.places.names[move.place]] if move.place >= 0 else []
    aimed = ", ".join([*place, *(target.name for target in move.targets)])
    settings = [f'{k}="{v}"' if " " in v else f"{k}={v}" for k, v in move.settings]
    return " ".join(filter(None, [f"{move.actor}:", move.action, aimed, *settings]))
