"""Starting the fight of an encounter: who plays whom, and where it is saved."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from fracas.analysis.simulation.axes import members_named
from fracas.analysis.tactics.assigning import Given, assign
from fracas.analysis.tactics.fixed import make_standing
from fracas.api.campaigns.parts import begun
from fracas.api.fight import AUTOPILOT, Fight, party_members, seed_or_any
from fracas.api.kept.conditions import with_kept
from fracas.api.saved import fight_name
from fracas.engine.setup import Setup
from fracas.engine.state import State
from fracas.errors import IllegalError, MalformedError
from fracas.play.going_on import with_the_absent
from fracas.play.habits import AUTO, EVERYONE, SOLO, TYPED, scope_of
from fracas.play.live import Live
from fracas.play.record.journal import Journal, MemoryJournal
from fracas.play.session import Session
from fracas.play.telling.events import NotedPrivately
from fracas.store.database import Database, SavedJournal
from fracas.text import quote, slug

if TYPE_CHECKING:
    from fracas.api.encounter import Choices, Encounter


def start(
    encounter: "Encounter",
    save: bool | str,
    seed: int | None,
    solo: str | Sequence[str],
    choose: "Choices",
    tactics: Given,
    *,
    typed: bool,
    auto: bool,
    warn: bool,
) -> Fight:
    """As `Encounter.start`, once the party has come into the encounter."""
    played = _solo_party(encounter._setup, solo, tactics, choose) if solo else []
    (setup, bots), choices = assign(encounter._setup, tactics), encounter._choices(choose)
    if bots:
        raise MalformedError(
            "A fight is saved as data, so it can only name its tactics. "
            "Give the bot a `fracas.tactics` entry point, and use that name."
        )
    carried, source = encounter._carried, encounter._source
    if carried is not None and source is not None:
        setup, carried = with_the_absent(setup, carried, source.party)
    setup, left_out = (setup, []) if save is False else with_kept(setup)

    def prepare(live: Live) -> None:
        for topic, wanted in ((TYPED, typed), (AUTO, auto)):
            live.habits.put(topic, [EVERYONE], "yes" if wanted else "")
        if played:
            own = [scope_of(who) for who in live.state.cast if who.name in played]
            live.habits.put(SOLO, own, "yes")
            live.habits.put(AUTO, [EVERYONE], "yes")
            live.habits.put(AUTO, own, "")
        make_standing(choices, live.habits, live.state)
        for warning in encounter.warnings if warn else ():
            live.tell(NotedPrivately(f"Warning: {warning.message}"))
        for reason in left_out:
            live.tell(NotedPrivately(f"Warning: {reason}"))
        if carried is not None:
            carried.set_table(live)
        if source and save is not False and not next_part:
            live.tell(NotedPrivately("This is a single fight, and changes no campaign."))

    next_part = source.next_part if source and (source.for_real or not auto) else None
    journal = _journal(encounter.title, save)
    if not (next_part and isinstance(journal, SavedJournal)):
        return Fight(Session.start(journal, AUTOPILOT, setup, seed_or_any(seed), prepare))
    journal.made = next_part.add
    fight = Fight(Session.start(journal, AUTOPILOT, setup, seed_or_any(seed), prepare))
    begun(journal)
    return fight


def _journal(title: str, save: bool | str) -> Journal:
    if save is False:
        return MemoryJournal()
    if save is True:
        return SavedJournal(Database(), slug(title) or "fight", renumber=True)
    return SavedJournal(Database(), fight_name(save))


def _solo_party(
    setup: Setup, solo: str | Sequence[str], tactics: Given, choose: "Choices"
) -> list[str]:
    """The names that are meant. A refusal must not name an enemy, so it sees the party alone."""
    party = setup.sides[0]
    members = tuple(member for member in setup.members if member.side == party)
    played = party_members(State(replace(setup, members=members, sides=(party,), goals={})), solo)
    for who in (who for who in played if not who.counted):
        raise IllegalError(f"{who} is one of a rolled count, and may not come. Play someone else.")
    chosen = [who.name for who in played]
    for name in tactics if isinstance(tactics, Mapping) else ():
        named = setup.members if name == EVERYONE else members_named(setup, name)
        if not named:
            raise MalformedError(f"There is nobody called {quote(name)} to give tactics to.")
        if all(member.name in chosen for member in named):
            raise MalformedError(f"You play {name}, so no tactics do. Leave out one of the two.")
    for name in (key.rpartition(":")[0].strip() for key in choose or ()):
        if name not in ("", EVERYONE) and not members_named(setup, name):
            raise MalformedError(f"There is nobody called {quote(name)} to answer for.")
    return chosen
