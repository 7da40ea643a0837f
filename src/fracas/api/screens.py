"""What a fight's screens are sent beside its picture, and the shapes of what they send back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from fracas.analysis.tactics import styles
from fracas.api.conditions import ConditionForm, form_of
from fracas.api.fight import Fight
from fracas.api.sheets import sheet_of
from fracas.api.viewpoints import GmViewpoint
from fracas.engine.models.choices import FieldChoice, choices_in
from fracas.engine.models.members import common_keys
from fracas.errors import AmbiguousError, MalformedError
from fracas.play import names
from fracas.play.commands import KINDS
from fracas.play.commands.base import find
from fracas.play.commands.history import Typed
from fracas.play.language.verbs import LISTS
from fracas.play.seats import SEAT_COMMANDS
from fracas.play.telling.aliases import REAL_NAMES, CombatantRef
from fracas.play.telling.headings import heading_of
from fracas.play.telling.log import LogLine
from fracas.play.telling.pictures import Hand, Picture, PublicPicture, as_json, hand_of

__all__ = [
    "ConditionForm",
    "Hand",
    "Picture",
    "PublicPicture",
    "as_json",
    "combatant",
    "command_schemas",
    "condition_form",
    "heading_of",
    "looked",
    "new_warnings",
    "party_hands",
    "sheet_form",
    "tactics",
    "verbs",
]


def command_schemas(*, seat: bool) -> list[dict[str, Any]]:
    """The JSON Schema of each command that the GM, or a seat, may give."""
    return [kind.model_json_schema() for kind in ((Typed, *SEAT_COMMANDS) if seat else KINDS)]


@dataclass(frozen=True)
class Offer:
    """One line of a picker."""

    value: str
    title: str
    about: str = ""


@dataclass(frozen=True)
class ConditionOffer(Offer):
    """As in a `ConditionView`."""

    lasts: str = ""
    own: bool = False
    kept: bool = False
    rules: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Details:
    """What the picture leaves out of one combatant."""

    id: str
    name: str
    summary: str
    notes: str
    sheet: Mapping[str, Any]
    hand: Hand
    #: Their own tactics. Empty if they go by their side's.
    tactics: str
    #: The names that have rules in this fight, its own first.
    conditions: list[ConditionOffer]


@dataclass(frozen=True)
class SheetForm:
    """What the form for a sheet is made from."""

    #: Its JSON Schema.
    sheet: Mapping[str, Any]
    #: What its pickers offer in this fight.
    choices: Mapping[str, list[FieldChoice]]
    #: Whether the GM's notes stand beside the sheet. A game may have its own on it.
    notes: bool


@dataclass(frozen=True)
class Verb:
    usage: str
    about: str
    topic: str


@dataclass(frozen=True)
class Looked:
    """The answer to a line that changes nothing."""

    kind: Literal["help", "show", "log", "odds", "chances", "review", "quit"]
    #: What followed the word. Odds can be slow, so they are asked for apart, with this.
    asked: str
    #: For `help`, what it asks about or lists; for `show`, who; and for `log`, the lines.
    verbs: list[Verb] | None = None
    who: CombatantRef | None = None
    log: list[LogLine] | None = None


def tactics() -> list[Offer]:
    return [Offer(name, title) for name, title in styles.offered().items()]


def combatant(fight: Fight, name: str) -> Details:
    """`name` may be an id."""
    state = fight._session.live.state
    who = find(state, name) if name in state.setup.uids else names.combatant(state, name)
    sheet = sheet_of(who)
    offers = [
        ConditionOffer(c.name, c.name.capitalize(), c.about, c.lasts, c.own, c.kept, c.rules)
        for c in fight.conditions()
    ]
    shown = sheet.id, sheet.name, sheet.summary, sheet.notes, sheet.given
    return Details(
        *shown, hand_of(who, outside=fight._session.live.over), who.member.tactics, offers
    )


def party_hands(fight: Fight) -> list[Hand]:
    """What each of the party who is on their feet can do now."""
    live = fight._session.live
    return [hand_of(who, outside=live.over) for who in live.state.sides[0] if who.standing]


def sheet_form(fight: Fight) -> SheetForm:
    setup = fight._session.live.state.setup
    rules, choices = setup.rules, choices_in(setup)
    return SheetForm(rules.sheet.model_json_schema(), choices, "notes" in common_keys(rules))


def condition_form(fight: Fight) -> ConditionForm:
    return form_of(fight._session.live.state.setup)


def verbs(fight: Fight) -> list[Verb]:
    return [Verb(*command) for command in GmViewpoint(fight).commands().values()]


def looked(fight: Fight, line: str) -> Looked | None:
    """None if the line is a command."""
    point = GmViewpoint(fight)
    word, rest = point.read(line)
    try:
        return _looked(fight, point, word, rest) if word else None
    except AmbiguousError as error:
        # Each is offered as a line, and the bare `end` of `help e` would end the fight.
        raise AmbiguousError(str(error), [f"{word} {own}" for own in error.readings]) from None


def _looked(fight: Fight, point: GmViewpoint, word: str, rest: str) -> Looked:
    if word == "help":
        return Looked("help", rest, verbs=_help_on(point, rest) if rest else verbs(fight))
    if word in LISTS:
        rows = [Verb(*row, "") for row in point.listing(word, rest)]
        return Looked("help", rest or word, verbs=rows)
    if word == "log":
        return Looked("log", rest, log=point.log_asked(rest))
    if word == "chances":
        if rest.casefold() not in ("", "on", "off"):
            raise MalformedError("Here `chances` takes `on` or `off`. Pick an action to weigh it.")
        return Looked("chances", rest.casefold())
    if word == "review":
        return Looked("review", rest)
    if word == "odds" and rest:
        return Looked("odds", rest)
    if word in ("show", "odds"):
        who = REAL_NAMES.own(names.combatant(fight._session.live.state, rest)) if rest else None
        return Looked("show", rest, who=who)
    if rest:
        raise MalformedError(f"Nothing follows `{word}`.")
    return Looked("quit", rest)


def _help_on(point: GmViewpoint, word: str) -> list[Verb]:
    commands = point.commands()
    if word.casefold() == "all":
        return [Verb(*command) for command in commands.values()]
    name, actor = point.help_topic(word), point.actor()
    found = [Verb(*commands[name])] if name in commands else []
    if actor and (about := point.actions_now(actor).get(name)) is not None:
        settings = point.hand(actor).settings.get(name, {}).items()
        found += [Verb(name, about, actor), *(Verb(f"{k}=", s.about, actor) for k, s in settings)]
    return found


def new_warnings(fight: Fight) -> list[str]:
    """Those with which the log did not begin."""
    told = " ".join(line.text for line in fight._session.entry(0).lines)
    return [warning for warning in fight.warnings if warning not in told]
