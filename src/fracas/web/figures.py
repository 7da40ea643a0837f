"""Odds for the screens. These run in other processes, so that they never hold up a command."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from fracas import Fight, Odds, open_campaign, resume
from fracas.api import hands
from fracas.api.dice import dice_odds
from fracas.api.encounter import loads
from fracas.api.odds import instead, quick_odds
from fracas.api.saved import database_file
from fracas.errors import FracasError, NotFoundError, TooLargeError


@dataclass(frozen=True)
class OutcomeFigures:
    """How one combatant may end up, in plain numbers."""

    hurt: float
    mean_loss: float
    down: float
    gains: Mapping[str, float]
    #: Each loss of health with its chance. Healing is a negative loss.
    loss: list[tuple[int, float]]
    #: What they pay, which is no part of the above, in a few words each.
    costs: tuple[str, ...]


@dataclass(frozen=True)
class Figures:
    """Odds to show. If there are none, `refusal` says why."""

    dice: str = ""
    explanation: str = ""
    chances: Mapping[str, float] | None = None
    after: Mapping[str, OutcomeFigures] | None = None
    #: The same as `fracas odds --json` prints, in exact fractions, if it was asked for.
    exact: dict[str, Any] | None = None
    refusal: str = ""
    #: The answers that they suppose to the questions on the way, in a sentence.
    supposing: str = ""
    #: As `risk=none`, if that is supposed in the place of the suggested answer.
    unweighed: str = ""


@dataclass(frozen=True)
class Advice:
    """The odds of each option of the open question, and the one that the tactics suggest."""

    version: int
    options: Mapping[str, Figures]
    best: str | None


@dataclass(frozen=True)
class Best:
    """The attack that does a target most harm, if any can be used."""

    action: str | None
    #: The cells of the grid that it is made of, unless it has a card of its own.
    cells: tuple[str, ...]


def figures(odds: Odds, *, exact: bool = False) -> Figures:
    after = {
        name: OutcomeFigures(
            float(outcome.hurt),
            float(outcome.mean_loss),
            float(outcome.down),
            {effect: float(chance) for effect, chance in outcome.gains.items()},
            [(lost, float(chance)) for lost, chance in outcome.loss.items()],
            outcome.costs,
        )
        for name, outcome in odds.after.items()
    }
    chances = {what: float(chance) for what, chance in odds.chances.items()}
    whole = odds.to_json() if exact else None
    return Figures(
        odds.dice, odds.explanation, chances, after, whole, "", odds.supposing, odds.unweighed
    )


def attempt(work: Callable[..., Any], *args: Any) -> tuple[Any, str]:
    """The result, or else the refusal. Not every error survives the way between processes."""
    try:
        return work(*args), ""
    except NotFoundError:
        raise
    except FracasError as error:
        return None, str(error)


@lru_cache(maxsize=4)
def _opened(_database: Path, number: int) -> Fight:
    return resume(number)


def _fight(number: int) -> Fight:
    fight = _opened(database_file(), number)
    fight.refresh()
    return fight


def of_actions(
    number: int, actions: Sequence[str | Mapping[str, Any]], exact: bool, version: int | None
) -> list[Figures]:
    """Each is a typed line, or a command as data."""
    fight, found = _fight(number), []
    # Many at once are for a glance, and must be quick. One alone has been picked, and can wait.
    effort = 10 if len(actions) == 1 else 1
    for action in actions:
        if version not in (None, fight.version):
            found.append(Figures(refusal="The fight has moved on."))
            continue
        try:
            found.append(figures(quick_odds(fight, action, effort), exact=exact))
        except TooLargeError:
            found.append(_without_odds(fight, action, "Too large to work out at a glance."))
        except FracasError as error:
            found.append(_without_odds(fight, action, str(error)))
    return found


def _without_odds(fight: Fight, action: str | Mapping[str, Any], refusal: str) -> Figures:
    """A command that is not whole yet may still say what its roll needs."""
    if isinstance(action, str):
        return Figures(refusal=refusal)
    preview = attempt(hands.preview, fight, action)[0] or hands.PreviewView()
    return Figures(preview.dice, preview.explanation, preview.chances or None, refusal=refusal)


def of_question(number: int) -> Advice:
    fight = _fight(number)
    options = {option: figures(odds) for option, odds in fight.option_odds().items()}
    return Advice(fight.version, options, fight.suggestion())


def best_attack(number: int, actor: str, target: str) -> Best:
    fight = _fight(number)
    best = fight.survey(target, actor).best
    return Best(best, hands.cells_of(fight, actor, best) if best else ())


def of_dice(notation: str) -> dict[str, Any]:
    return dice_odds(notation).to_json()


def of_encounter(
    text: str,
    actor: str,
    action: str,
    targets: list[str],
    choose: dict[str, str],
    after: int | None,
    campaign: int | None,
) -> dict[str, Any]:
    encounter, since = loads(text), None
    if campaign is not None:
        encounter, since = open_campaign(campaign).bring(encounter), open_campaign(campaign).name
    elif after is not None:
        since = _fight(after).view().title
        encounter = encounter.after(_fight(after), bring_missing=False)

    def ask(also: dict[str, str]) -> Odds:
        return encounter.odds(actor, action, targets, choose=instead(choose, also), overrule=True)

    odds = ask({})
    questions = {
        name: {option: figures(ask({name: option})) for option in options}
        for name, options in odds.questions.items()
    }
    return {
        "odds": figures(odds, exact=True),
        "questions": questions,
        "terms": encounter.terms,
        "after": since,
    }
