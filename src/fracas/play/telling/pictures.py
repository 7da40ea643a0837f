"""A fight as one screen needs it. The players' screens are sent nothing but `public_picture`."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from fracas.engine.conditions import can_act
from fracas.engine.places import BANDS
from fracas.engine.state import Combatant
from fracas.engine.tracks import REMOVED
from fracas.play.commands.cast import kinds
from fracas.play.habits import TYPED
from fracas.play.live import Live, Passed
from fracas.play.moves import current
from fracas.play.session import Session
from fracas.play.telling import views
from fracas.play.telling.aliases import REAL_NAMES, CombatantRef, Names, unseen
from fracas.play.telling.audience import Audience
from fracas.play.telling.board import BoardView, Way, board_view, ways_of
from fracas.play.telling.headings import heading_of
from fracas.play.telling.log import LOG_LINES, LogLine, read_log
from fracas.play.telling.menus import (
    ActionView,
    GridView,
    SettingView,
    action_views,
    grid_view,
    setting_views,
)
from fracas.play.telling.rulings import changed_rulings
from fracas.play.telling.standing import Standing, standing, standing_at_seat
from fracas.play.telling.views import public_places

Objected = TypeVar("Objected", ActionView, Way)


@dataclass(frozen=True)
class Hand:
    """What one combatant can do."""

    actor: str
    actor_id: str
    budget: str
    actions: list[ActionView]
    #: By action, the settings that it takes.
    settings: Mapping[str, Mapping[str, SettingView]]
    #: Asides that may be answered with an action or an answer, and their options.
    asides: Mapping[str, tuple[str, ...]]
    grid: GridView | None
    #: The numbers that the rules work out from the sheet.
    summary: str
    #: The band to each place.
    distances: Mapping[str, str]
    #: How they can get to each other place.
    ways: Mapping[str, tuple[Way, ...]]


@dataclass(frozen=True)
class Aside:
    """An aside that the last input passed over, and that can still be answered."""

    who: str | None
    who_id: str | None
    name: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class Picture:
    """What the GM sees."""

    id: int
    name: str
    #: What to call it: the `name` that it was given, or else its title.
    heading: str
    #: Send it with a command.
    version: int
    ruleset: str
    view: views.View
    #: The names in the order of play, since some readers of JSON sort keys that are numbers.
    order: tuple[str, ...]
    #: How often the open roll's owner has made it before, which tells it from the next.
    earlier_rolls: int
    hand: Hand | None
    asides: list[Aside]
    #: The end of the log.
    log: list[LogLine]
    undoes: str | None
    #: Whether an undo of the whole action would take back more than that.
    undoes_action: bool
    redoes: str | None
    sides: tuple[str, ...]
    places: tuple[str, ...]
    board: BoardView | None
    #: The sheets that `add` knows.
    kinds: list[str]
    rests: tuple[str, ...]
    #: Those whose dice are real.
    typed: list[str]
    #: Where players know someone by another number, that name.
    known_as: Mapping[str, str]
    #: What is on and is on no row: standing answers, real dice, changed rulings and the like.
    standing: list[Standing]
    #: Those who were taken out of the fight, and whom `enter` brings back.
    removed: list[CombatantRef]
    #: By side, the keys of its goal, as the `goal` command takes them.
    goals: Mapping[str, Mapping[str, Any]]
    #: The name of the set that the fight began with, if any.
    house_rules: str
    #: A sentence for each ruling that is not as the game has it.
    changed_rulings: list[str]


@dataclass(frozen=True)
class Played:
    """One of a seat's characters, as the picture would have them if they were its `seat`."""

    hand: Hand
    sheet: Mapping[str, Any]
    standing: tuple[Standing, ...]


@dataclass(frozen=True)
class PublicPicture:
    """What the players see. With a `seat`, also what that character can do."""

    #: A digest of the rest, which counts nothing that is secret. Send it with a command.
    version: str
    view: views.View
    order: tuple[str, ...]
    log: list[LogLine]
    places: tuple[str, ...]
    board: BoardView | None
    #: The players' side.
    party: str
    #: Of the seat's `characters`, the one who is asked or up, or else the first.
    seat: str | None = None
    seat_id: str | None = None
    characters: tuple[CombatantRef, ...] = ()
    hand: Hand | None = None
    asides: tuple[Aside, ...] = ()
    #: With a seat, that character's own.
    sheet: Mapping[str, Any] | None = None
    #: Whether the GM has a question or a roll to see to first.
    waiting: bool = False
    #: Only for the seat's own roll, since another's may have been made in hiding.
    earlier_rolls: int = 0
    #: With a seat, what answers, rolls or plays for that character.
    standing: tuple[Standing, ...] = ()
    #: The rest of the seat's characters who can be played.
    others: tuple[Played, ...] = ()


def as_json(picture: object) -> str:
    return json.dumps(picture, default=_fields, separators=(",", ":"))


def _fields(record: Any) -> dict[str, Any]:
    """Unlike `vars`, this also reads a compiled dataclass."""
    return {name: getattr(record, name) for name in record.__dataclass_fields__}


def hand_of(who: Combatant, names: Names = REAL_NAMES, *, outside: bool = False) -> Hand:
    """`outside` is for when no fight is on."""
    rules, gm = who.state.rules, names is REAL_NAMES
    own = {name: action for name, action in who.actions.items() if gm or not action.gm}
    asides = {q.name: q.options for q in rules.questions if q.aside and (gm or not q.for_gm)}
    return Hand(
        actor=names.own(who).name,
        actor_id=names.own(who).id,
        budget="" if outside else rules.budget(who),
        actions=[a for a in action_views(who, names, outside=outside) if a.name in own],
        settings={
            name: setting_views(who, action, gm=gm)
            for name, action in own.items()
            if action.settings
        },
        asides=asides,
        grid=None if outside else grid_view(who),
        summary=rules.summary(who),
        distances={
            name: BANDS[who.distance_to(n)] for n, name in enumerate(who.state.places.names)
        },
        ways={} if outside else ways_of(who, gm=gm),
    )


def aside_of(passed: Passed, live: Live, names: Names) -> Aside:
    if passed.who is None:
        return Aside(None, None, passed.name, passed.options)
    who = names.own(live.state.cast[passed.who])
    return Aside(who.name, who.id, passed.name, passed.options)


def picture(session: Session, fight: int, name: str) -> Picture:
    live = session.live
    state = live.state
    setup, actor = state.setup, current(state)
    aliases = {who.name: live.aliases.of(who) for who in state.cast if not unseen(who)}
    shown = views.view(live, players=False)
    return Picture(
        id=fight,
        name=name,
        heading=heading_of(name, setup.title),
        version=session.version,
        ruleset=state.rules.name,
        view=shown,
        order=tuple(shown.combatants),
        earlier_rolls=live.earlier_rolls,
        hand=hand_of(actor, outside=live.over) if actor else None,
        asides=[aside_of(passed, live, REAL_NAMES) for passed in session.asides],
        log=read_log(session.newest_first, REAL_NAMES, LOG_LINES),
        undoes=session.undoes,
        undoes_action=session.undoes_action,
        redoes=session.redoes,
        sides=setup.sides,
        places=state.places.names,
        board=board_view(live, state.places.names, REAL_NAMES),
        kinds=kinds(setup),
        rests=state.rules.rests,
        typed=[who.name for who in state.counted() if live.habits.get(TYPED, who)],
        known_as={real: alias for real, alias in aliases.items() if real != alias},
        standing=standing(live, session.first_rulings),
        removed=[REAL_NAMES.own(who) for who in state.counted() if who.status == REMOVED],
        goals={side: goal.data() for side, goal in setup.goals.items()},
        house_rules=setup.house_rules.name if setup.house_rules else "",
        changed_rulings=changed_rulings(setup),
    )


def reworded(live: Live, text: str) -> str:
    """Text of the rules' own, with each name as the players know it.

    Never give it what a player typed: a guess that came back changed would be confirmed.
    """
    names = {who.name: live.aliases.of(who) for who in live.state.counted()}
    pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", lambda found: names[found[0]], text)


def public_picture(audience: Audience, seat: Sequence[str] = ()) -> PublicPicture:
    """`seat` has the uids of the characters that are played from this screen, if any are."""
    live = audience.live
    by_uid = {who.uid: who for who in live.state.counted()}
    held = [by_uid[uid] for uid in seat if uid in by_uid and not by_uid[uid].member.npc]
    own = [who for who in held if who.player]
    shown = audience.view(own)
    asked = live.prompt.who if live.prompt else None
    party_up = any(who.player and who.standing for who in live.state.active)
    places = public_places(live)
    picture = PublicPicture(
        version="",
        view=shown,
        order=tuple(shown.combatants),
        log=audience.end_of_log,
        places=places,
        board=board_view(live, places, live.aliases),
        party=live.state.setup.sides[0],
        waiting=bool(live.prompt and party_up and not (shown.prompt or (asked and unseen(asked)))),
    )
    if held:
        picture = _with_seat(picture, audience, held)
    # The log's fields are most of a picture, and cannot change unless its text does.
    said = [(line.number, line.text) for line in picture.log]
    digest = hashlib.sha256(as_json([replace(picture, log=[]), said]).encode()).hexdigest()
    return replace(picture, version=digest[:16])


def is_playable(who: Combatant) -> bool:
    """Whether a seat can act for them."""
    return who.player and who.present and not who.member.npc


def first_to_play(own: Sequence[Combatant], asked: Combatant | None) -> Combatant:
    """Of a seat's characters, the one who is asked or up, or else the first."""
    up = [who for who in own if who in who.state.active and who.standing]
    able = [who for who in up if can_act(who)]
    return next(iter([*(who for who in own if who is asked), *able, *up, *own]))


def _with_seat(picture: PublicPicture, audience: Audience, held: list[Combatant]) -> PublicPicture:
    """One who has left the party, or the field, keeps the seat and has no hand."""
    live, aliases = audience.live, audience.live.aliases
    asked = live.prompt.who if live.prompt else None
    playable = list(filter(is_playable, held))
    who = first_to_play(playable or held, asked)
    seat, characters = aliases.own(who), tuple(map(aliases.own, held))
    picture = replace(picture, seat=seat.name, seat_id=seat.id, characters=characters)
    if not playable:
        return picture
    own = _played(live, who, picture.places)
    positions = [each.id for each in playable] if audience.current else []
    passed = (p for p in audience.session.asides if p.who in positions)
    return replace(
        picture,
        hand=own.hand,
        asides=tuple(aside_of(each, live, aliases) for each in passed),
        sheet=own.sheet,
        earlier_rolls=live.earlier_rolls if picture.view.prompt and who is asked else 0,
        standing=own.standing,
        others=tuple(_played(live, each, picture.places) for each in playable if each is not who),
    )


def _played(live: Live, who: Combatant, places: Sequence[str]) -> Played:
    hand = hand_of(who, live.aliases, outside=live.over)

    def known(own: Objected) -> Objected:
        return replace(own, objection=own.objection and reworded(live, own.objection))

    actions = list(map(known, hand.actions))
    ways = {place: tuple(map(known, hand.ways[place])) for place in places if place in hand.ways}
    distances = {place: hand.distances[place] for place in places}
    hand = replace(hand, actions=actions, distances=distances, ways=ways)
    return Played(hand, who.sheet.data(), standing_at_seat(live, who))
