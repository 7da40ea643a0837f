"""An event as data and in words: once for the GM, and once with the secrets left out."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from math import isfinite
from string import Formatter
from typing import Any

from fracas.engine.effects import Clock
from fracas.engine.events import Event, values_of
from fracas.engine.state import Combatant
from fracas.engine.tracks import Track
from fracas.play.telling.aliases import REAL_NAMES, SOMEONE, Aliases, Names, unseen
from fracas.play.telling.events import TableEvent
from fracas.text import listed

Fields = dict[str, Any]


@dataclass(frozen=True)
class Line:
    """One event as it is stored, in both editions. `public` is empty if players are not told."""

    kind: str
    text: str
    public: str
    fields: Fields = field(default_factory=dict)
    public_fields: Fields = field(default_factory=dict)
    #: How many lines the GM and the players have had, with this one. Older lines have no counts.
    counts: tuple[int, int] | None = None
    #: What older lines have in place of fields. A combatant is `{"who": POSITION IN THE CAST}`.
    data: Fields = field(default_factory=dict)


def narrate(event: Event, terms: Mapping[str, str], aliases: Aliases) -> Line:
    values = values_of(event) | {name: getattr(event, name) for name in event.implies}
    says, hints = event.templates()
    template, known = _for_players(event, values, says, hints, aliases)
    public = _worded(template, known, terms, aliases)
    # Of `{weapon.name}`, players get the words, and not the rest of the weapon.
    sent = _placeholders(template).union(event.implies)
    return Line(
        kind=type(event).__name__,
        text=_worded(says, values, terms, REAL_NAMES),
        public="S" + public[1:] if public.startswith(SOMEONE) else public,
        fields={name: _plain(value, REAL_NAMES) for name, value in values.items()},
        public_fields={name: _plain(known[name], aliases) for name in known if name in sent},
    )


def _for_players(
    event: Event, values: Fields, says: str, hints: str | None, aliases: Aliases
) -> tuple[str, Fields]:
    """The one filter of events: the players' template, and the only fields that it may use."""
    if any(map(unseen, _combatants(values.get("who")))):
        return "", {}
    owners = event.secrets or {"who": ()}
    others = [owner for owner in owners if not _is_party(getattr(event, owner, None))]
    secret = {name for owner in others for name in owners[owner]}
    templates = [says] if hints is None else [hints] if others else [says, hints]
    allowed = [t for t in templates if t and not secret & _fields_in(t)]
    chosen = [t for t in allowed if not _speaks_of_the_unseen(t, values)]
    # They hear of "someone" only when it concerns one of them.
    chosen = chosen or [t for t in allowed if any(_is_party(values.get(n)) for n in _fields_in(t))]
    if not chosen:
        return "", {}
    if isinstance(event, TableEvent):
        values = values | event.as_players_know(aliases)
    names = _fields_in(chosen[0]).union(event.implies) - secret
    return chosen[0], {name: value for name, value in values.items() if name in names}


def _combatants(value: object) -> list[Combatant]:
    """The one or several that a field holds."""
    items = value if isinstance(value, tuple | list) else [value]
    return [item for item in items if isinstance(item, Combatant)]


def _is_group(value: Any) -> bool:
    return type(value) in (tuple, list) and 0 < len(_combatants(value)) == len(value)


def _is_party(value: object) -> bool:
    return any(who.player and not unseen(who) for who in _combatants(value))


def _speaks_of_the_unseen(template: str, values: Fields) -> bool:
    """A group is told without its unseen members, so it counts only if that leaves nobody."""
    groups = (_combatants(values.get(name)) for name in _fields_in(template))
    return any(group and all(map(unseen, group)) for group in groups)


@lru_cache(maxsize=1024)
def _placeholders(template: str) -> frozenset[str]:
    found = [(name, spec) for _, name, spec, _ in Formatter().parse(template) if name]
    return frozenset(name for name, _ in found).union(*(_placeholders(s) for _, s in found if s))


@lru_cache(maxsize=1024)
def _fields_in(template: str) -> frozenset[str]:
    return frozenset(re.split(r"[.\[]", name)[0] for name in _placeholders(template))


def _worded(template: str, values: Fields, terms: Mapping[str, str], names: Names) -> str:
    used = _fields_in(template)
    words = {name: _word(value, terms, names) for name, value in values.items() if name in used}
    return template.format(terms=terms, **words)


def _word(value: Any, terms: Mapping[str, str], names: Names) -> object:
    if isinstance(value, Track):
        return terms.get(value.name, value.label)
    if _is_group(value):
        return listed([who.name for who in names.named(value)] or [SOMEONE])
    if isinstance(value, Combatant | Clock) and names is not REAL_NAMES:
        return names.clock(value) if isinstance(value, Clock) else names.of(value)
    return value


def _plain(value: Any, names: Names) -> Any:
    """A field as JSON. One who is not seen is null, just as nobody is."""
    if value is None or type(value) in (str, int, bool):
        return value
    if isinstance(value, Combatant):
        return {"id": names.id_of(value), "name": names.of(value)} if names.sees(value) else None
    if isinstance(value, Track):
        return value.name
    if isinstance(value, Clock):
        if value.who and not names.sees(value.who):
            return {"moment": None, "who": None, "left": None}
        return {"moment": value.moment, "who": _plain(value.who, names), "left": value.left}
    if _is_group(value):
        return [asdict(who) for who in names.named(value)]
    if type(value) in (tuple, list):
        return [_plain(item, names) for item in value]
    if isinstance(value, dict):
        return {str(key): _plain(item, names) for key, item in value.items()}
    return value if isinstance(value, float) and isfinite(value) else str(value)
