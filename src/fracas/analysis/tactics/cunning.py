"""How cunning a side is, in a GM's words. Each level is only another name for some tactics."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from fracas.analysis.tactics.plans import NO_PLAN, TeamPlan
from fracas.analysis.tactics.styles import DEFAULT, Style, read_style

CARELESS: Final = "careless"
SENSIBLE: Final = "sensible"
CUNNING: Final = "cunning"
_SIMPLE: Final = "simple"


class Level(NamedTuple):
    style: Style
    about: str


LEVELS: Final = {
    CARELESS: Level(Style(_SIMPLE), "just attacks"),
    SENSIBLE: Level(Style(plan=NO_PLAN), "each for itself"),
    CUNNING: Level(Style(), "with a plan"),
}


def _level(style: Style) -> str:
    if style.name == _SIMPLE:
        return CARELESS
    return next((name for name, own in LEVELS.items() if own.style == style._replace(flees=0)), "")


def level_of(tactics: Iterable[str]) -> str:
    """The level that all of these are at; empty if they differ, or are at none."""
    found = {_level(read_style(words)) for words in tactics}
    return found.pop() if len(found) == 1 else ""


def _aim_alone(style: Style) -> TeamPlan | None:
    return TeamPlan(aim=style.plan.aim) if style.plan and style.plan.aim else None


def at_level(tactics: str, level: str) -> str:
    """A side's tactics at another level. It still flees, and the careless keep their aim."""
    was = read_style(tactics)
    style = LEVELS[level].style._replace(flees=was.flees)
    return str(style._replace(plan=_aim_alone(was)) if level == CARELESS else style)


def lost_at(tactics: str, level: str) -> list[str]:
    """Those of a side's words that a level takes the place of, beside the old level's own."""
    levels = [word for own in LEVELS.values() for word in str(own.style).split(", ")]
    kept = [*levels, *at_level(tactics, level).split(", ")]
    return [word for word in str(read_style(tactics)).split(", ") if word not in kept]


def own_at_level(own: str, side: str, level: str) -> str:
    """One combatant's own tactics, when those of its `side` go to another level.

    Words that only say when it flees or whom it goes for are kept, and it changes level with the
    rest. Any others say how well it plays, so they stay as they are.
    """
    style = read_style(own)
    aim = _aim_alone(style)
    unsaid = style.name == DEFAULT and style.plan == aim
    as_its_side = bool(level_of([own, side]))
    if not (style.flees or aim) or not (unsaid or as_its_side):
        return own
    wanted = LEVELS[level].style
    return str(Style(wanted.name, aim or wanted.plan, style.flees))
