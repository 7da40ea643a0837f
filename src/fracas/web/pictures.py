"""A fight as one screen needs it. All that players are ever sent is made by `public_picture`."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from fracas.engine.actions import Setting
from fracas.engine.places import BANDS
from fracas.engine.state import Combatant
from fracas.play.habits import TYPED
from fracas.play.language.moves import current
from fracas.play.live import Live
from fracas.play.session import Session
from fracas.play.telling import views
from fracas.play.telling.audience import Audience
from fracas.play.telling.log import LogLine
from fracas.play.telling.menus import ActionView, action_views
from fracas.play.telling.narration import unseen

LOG_LINES = 120


@dataclass(frozen=True)
class Hand:
    """What one combatant can do."""

    actor: str
    budget: str
    actions: list[ActionView]
    #: By action, the settings that it takes.
    settings: Mapping[str, Mapping[str, Setting]]
    #: Asides that may be answered with an action or an answer, and their options.
    asides: Mapping[str, tuple[str, ...]]
    #: Attacks that stand in a grid: its rows and its columns.
    grid: tuple[tuple[str, ...], tuple[str, ...]] | None
    suggestions: Mapping[str, list[str]]
    #: The numbers that the rules work out from the sheet.
    summary: str
    #: The band to each place.
    distances: Mapping[str, str]


@dataclass(frozen=True)
class Aside:
    """An aside that the last input passed over, and that can still be answered."""

    who: str | None
    name: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class Picture:
    """What the GM sees."""

    id: int
    name: str
    #: Send it with a command.
    version: int
    ruleset: str
    view: views.View
    hand: Hand | None
    asides: list[Aside]
    #: The end of the log.
    log: list[LogLine]
    undoes: str | None
    redoes: str | None
    sides: tuple[str, ...]
    places: tuple[str, ...]
    #: The sheets that `add` knows.
    kinds: list[str]
    rests: tuple[str, ...]
    #: Those whose dice are real.
    typed: list[str]
    #: Where players know someone by another number, that name.
    known_as: Mapping[str, str]


@dataclass(frozen=True)
class PublicPicture:
    """What the players see. With a `seat`, also what that character can do."""

    #: A digest of the rest, which counts nothing that is secret. Send it with a command.
    version: str
    view: views.View
    log: list[LogLine]
    places: tuple[str, ...]
    #: The players' side.
    party: str
    seat: str | None = None
    hand: Hand | None = None
    asides: tuple[Aside, ...] = ()
    #: With a seat, that character's own.
    sheet: Mapping[str, Any] | None = None
    #: Whether the GM has a question or a roll to see to first.
    waiting: bool = False


def as_json(picture: object) -> str:
    return json.dumps(picture, default=_fields, separators=(",", ":"))


def _fields(record: Any) -> dict[str, Any]:
    """Unlike `vars`, this also reads a compiled dataclass."""
    return {name: getattr(record, name) for name in record.__dataclass_fields__}


def hand_of(who: Combatant, name_of: Callable[[Combatant], str | None] = str, *, gm: bool) -> Hand:
    rules = who.state.rules
    own = {name: action for name, action in who.actions.items() if gm or not action.gm}
    asides = {q.name: q.options for q in rules.questions if q.aside and (gm or not q.for_gm)}
    suggested = rules.suggestions(who.state.setup.catalog) if gm else {}
    return Hand(
        actor=who.name,
        budget=rules.budget(who),
        actions=[action for action in action_views(who, name_of) if action.name in own],
        settings={
            name: {key: s for key, s in action.settings.items() if gm or not s.gm}
            for name, action in own.items()
            if action.settings
        },
        asides=asides,
        grid=rules.grid,
        suggestions={key: list(words) for key, words in suggested.items()},
        summary=rules.summary(who),
        distances={
            name: BANDS[who.distance_to(n)] for n, name in enumerate(who.state.places.names)
        },
    )


def _asides(session: Session) -> Iterable[Aside]:
    cast = session.live.state.cast
    for passed in session.asides:
        yield Aside(
            None if passed.who is None else cast[passed.who].name, passed.name, passed.options
        )


def picture(session: Session, fight: int, name: str) -> Picture:
    live = session.live
    state = live.state
    setup, actor = state.setup, current(state)
    hand = hand_of(actor, gm=True) if actor else None
    aliases = {who.name: live.aliases.of(who) for who in state.cast if not unseen(who)}
    return Picture(
        id=fight,
        name=name,
        version=session.version,
        ruleset=state.rules.name,
        view=views.view(live, players=False),
        hand=hand,
        asides=list(_asides(session)),
        log=[LogLine(line.kind, line.text) for line in session.log(LOG_LINES)],
        undoes=session.undoes,
        redoes=session.redoes,
        sides=setup.sides,
        places=state.places.names,
        kinds=list(dict.fromkeys([*(member.kind for member in setup.members), *setup.bestiary])),
        rests=state.rules.rests,
        typed=[who.name for who in state.counted() if live.habits.get(TYPED, who)],
        known_as={real: alias for real, alias in aliases.items() if real != alias},
    )


def seated(live: Live, seat: str) -> Combatant | None:
    return next((w for w in live.state.sides[0] if w.name == seat and w.present), None)


def reworded(live: Live, text: str) -> str:
    """Text of the rules' own, with each name as the players know it.

    Never give it what a player typed: a guess that came back changed would be confirmed.
    """
    names = {who.name: live.aliases.of(who) for who in live.state.counted()}
    pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", lambda found: names[found[0]], text)


def public_places(live: Live) -> tuple[str, ...]:
    """A place that was made only by someone's `at` is theirs, and is unknown while they are."""
    state = live.state
    seen = {state.places.names[who.place] for who in state.cast if not unseen(who)}
    return tuple(n for n in state.places.names if n in seen or n not in state.setup.unlisted)


def public_picture(audience: Audience, seat: str = "") -> PublicPicture:
    live = audience.live
    shown = views.view(live, players=True)
    if shown.prompt and shown.prompt.who != seat and shown.prompt.who not in shown.combatants:
        shown = replace(shown, prompt=None)  # One of the party who is hidden from the rest.
    log = [LogLine(line.kind, line.public) for line in audience.log(LOG_LINES)]
    picture = PublicPicture(
        "", shown, log, public_places(live), live.state.setup.sides[0], seat or None
    )
    if live.prompt and not shown.prompt and any(w.player and w.standing for w in live.state.active):
        picture = replace(picture, waiting=not (live.prompt.who and unseen(live.prompt.who)))
    if who := seated(live, seat):
        hand = hand_of(who, lambda w: None if unseen(w) else live.aliases.of(w), gm=False)
        actions = [
            replace(a, objection=a.objection and reworded(live, a.objection)) for a in hand.actions
        ]
        own = (a for a in _asides(audience.session) if a.who == seat and audience.current)
        distances = {place: hand.distances[place] for place in picture.places}
        hand = replace(hand, actions=actions, distances=distances)
        picture = replace(picture, hand=hand, asides=tuple(own), sheet=who.sheet.data())
    digest = hashlib.sha256(as_json(picture).encode()).hexdigest()
    return replace(picture, version=digest[:16])


def sheet_of(who: Combatant) -> dict[str, Any]:
    summary, notes = who.state.rules.summary(who), who.member.notes
    return {"name": who.name, "summary": summary, "sheet": who.sheet.data(), "notes": notes}
