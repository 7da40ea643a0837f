"""Odds as the table asks for them: quickly beside each choice, or by a typed line."""

import re
from collections.abc import Mapping
from typing import Any

from fracas.analysis.advice import QUICK_BUDGET, Survey
from fracas.analysis.odds import Odds
from fracas.api.dice import DiceOdds, dice_odds
from fracas.api.fight import Fight
from fracas.dice.notation import starts_like_dice
from fracas.engine.models.areas import most_caught
from fracas.errors import FracasError, MalformedError
from fracas.play import names
from fracas.play.language.orders import split_actor
from fracas.text import keyword

#: In the place of an action, these ask for all attacks at once.
SURVEY_WORDS = ("all", "best")


def quick_odds(fight: Fight, line: str | Mapping[str, Any], effort: float = 1) -> Odds:
    """Raises TooLargeError if they take more than `effort` times what nobody would wait for."""
    return fight.odds(line, budget=int(QUICK_BUDGET * effort))


def instead(choose: Mapping[str, str], answers: Mapping[str, str]) -> dict[str, str]:
    """`choose` with these answers for everyone, in the place of any that some of them had."""
    kept = (key for key in choose if keyword(key.rpartition(":")[2]) not in answers)
    return {**{key: choose[key] for key in kept}, **answers}


def aims(fight: Fight, actor: str, action: str, targets: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Each target alone; or for an area, as many at a time as it catches in one place."""
    state = fight._session.live.state
    who = names.combatant(state, actor)
    own = who.actions[action]
    if not own.size:
        return [targets] if own.area else [(target,) for target in targets]
    by_place: dict[int, list[str]] = {}
    for target in targets:
        by_place.setdefault(names.combatant(state, target).place, []).append(target)
    most = most_caught(who.rulings, own.size)
    return [
        tuple(there[start : start + most])
        for there in by_place.values()
        for start in range(0, len(there), most)
    ]


def survey_in(fight: Fight, line: str) -> Survey | None:
    """The odds of a line such as `all TARGET`; None for any other."""
    actor, text = split_actor(fight._session.live.state, line, exactly=False)
    word, _, target = text.partition(" ")
    if word.casefold() not in SURVEY_WORDS:
        return None
    return fight.survey(target, actor.name if actor else None)


def dice_odds_in(fight: Fight, line: str) -> DiceOdds | None:
    """The odds of a line that is dice and not an action; None for any other."""
    if not starts_like_dice(line):
        return None
    try:
        fight.odds(line, budget=0)
    except MalformedError:
        return plain_dice_odds(line)
    except FracasError:
        pass
    return None


def plain_dice_odds(line: str) -> DiceOdds | None:
    """The same with no fight to ask. An action's number starts like dice too."""
    numbered_action = re.match(r"[0-9]+(?:$| (?!vs\b)[^\W\d](?![0-9]))", line)
    return dice_odds(line) if starts_like_dice(line) and not numbered_action else None
