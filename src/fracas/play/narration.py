"""Wording events: once for the GM, and once with the secrets left out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from fracas.dice.rolls import Roll
from fracas.engine.events import Event
from fracas.engine.state import Combatant
from fracas.engine.table import Sources
from fracas.engine.tracks import EXPECTED, Track
from fracas.play.snapshots import encode
from fracas.text import listed


@dataclass(frozen=True)
class Line:
    """One event as it is stored. `public` is empty if the players are not told."""

    kind: str
    text: str
    public: str
    data: Mapping[str, Any] = field(default_factory=dict)

    @property
    def doer(self) -> int | None:
        """The id of the event's `by`, or if it has no such field, of its `who`."""
        who = self.data.get("by", self.data.get("who"))
        return who["who"] if who else None


def unseen(who: Combatant) -> bool:
    """Whether the players do not know of this combatant."""
    return who.member.hidden or who.status == EXPECTED


def narrate(event: Event, terms: Mapping[str, str]) -> Line:
    values = {f.name: getattr(event, f.name) for f in fields(event)}  # type: ignore[arg-type]
    says, hints = event.templates()
    who = values.get("who")
    groups = [value for value in values.values() if _is_group(value)]
    if (who and unseen(who)) or (not who and any(all(map(unseen, group)) for group in groups)):
        hints = ""
    elif hints is None or (who and who.player):
        hints = says
    text, public = (
        template.format(terms=terms, **{k: _word(v, terms, gm) for k, v in values.items()})
        for template, gm in ((says, True), (hints, False))
    )
    public = "S" + public[1:] if public.startswith("someone") else public
    return Line(type(event).__name__, text, public, {k: encode(v) for k, v in values.items()})


def _is_group(value: object) -> bool:
    return type(value) is tuple and bool(value) and isinstance(value[0], Combatant)


def _word(value: Any, terms: Mapping[str, str], gm: bool) -> object:
    if isinstance(value, Combatant):
        return value.name if gm or not unseen(value) else "someone"
    if isinstance(value, Track):
        return terms.get(value.name, value.label)
    if _is_group(value):
        return listed([who.name for who in value if gm or not unseen(who)] or ["someone"])
    return value


def explain(sources: Sources) -> str:
    """`Control 5 - Load 1 + boost 1`."""
    (label, number), *others = sources
    rest = (f"{'-' if n < 0 else '+'} {name} {abs(n)}" for name, n in others)
    return " ".join([f"{label} {number}", *rest])


def dice_with_sources(roll: Roll[Any], sources: Sources) -> str:
    return f"{roll} ({explain(sources)})" if sources else str(roll)
