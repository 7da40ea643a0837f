"""A campaign as plain values, for the GM."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from fracas.api.campaigns.drafts import entry_of
from fracas.api.kept import encounters
from fracas.engine.effects import shown_on
from fracas.engine.state import Combatant
from fracas.play.carry import starting_state
from fracas.play.party import Character, Party
from fracas.store.campaigns import Stored
from fracas.store.database import SavedFight


@dataclass(frozen=True)
class SavedCampaign:
    """A line of the list of campaigns."""

    id: int
    name: str
    ruleset: str
    #: When it was last played, in ISO 8601.
    saved: str
    #: How many fights have led to the present.
    fights: int
    #: The id of the fight that it stands at, or of the time between fights.
    now: int
    between: bool
    #: The names of its prepared encounters.
    prepared: tuple[str, ...]


@dataclass(frozen=True)
class CharacterView:
    """One of the party, or a kept foe, as they would start the next fight."""

    id: str
    name: str
    #: present, absent, retired or foe.
    attendance: str
    tracks: Mapping[str, int]
    full: Mapping[str, int]
    effects: tuple[str, ...]
    #: By name, the uses that are left.
    items: Mapping[str, int]
    #: As an encounter file would give them.
    sheet: Mapping[str, Any]


@dataclass(frozen=True)
class PreparedView:
    """An encounter that is prepared for a campaign."""

    #: That of a kept encounter.
    name: str
    title: str
    #: Whether one of the campaign's fights was started from it.
    played: bool
    #: Whether its file is gone.
    missing: bool


@dataclass(frozen=True)
class CampaignView:
    """A campaign as it stands: its party, its fights and its prepared encounters."""

    id: int
    name: str
    ruleset: str
    #: Display words: `round`, `gm`, and each track's label.
    terms: Mapping[str, str]
    #: The id and the version of the fight that it stands at, or of the time between fights.
    now: int
    version: int
    between: bool
    #: Whether that is a fight which is still under way.
    fighting: bool
    characters: tuple[CharacterView, ...]
    #: Those that led to the present, in order.
    fights: tuple[SavedFight, ...]
    prepared: tuple[PreparedView, ...]
    #: What `undo` would take back, and what `redo` would bring back.
    undoes: str | None
    redoes: str | None
    #: If it shares its links with a restored copy and they open that one, its name.
    links_open: str
    #: The name of those that its new encounters keep to, if any.
    house_rules: str
    #: Whether that set has been changed since. Rests follow it once `use_house_rules` is called.
    house_rules_changed: bool


def fights_of(stored: Stored) -> list[SavedFight]:
    line = (part for part in stored.line_to(stored.present) if not part.deleted)
    return [replace(part.saved, campaign=stored.id) for part in line if not part.saved.between]


def listed(stored: Stored) -> SavedCampaign:
    now = stored.present.saved
    fights = len(fights_of(stored))
    return SavedCampaign(
        stored.id, stored.name, now.ruleset, now.saved, fights, now.id, now.between, stored.prepared
    )


def character_views(party: Party) -> tuple[CharacterView, ...]:
    cast = starting_state(*party.between_fights(party.title)).cast
    return tuple(map(_character_view, party.characters, cast))


def _character_view(character: Character, who: Combatant) -> CharacterView:
    rules = who.state.rules
    return CharacterView(
        id=who.uid,
        name=who.name,
        attendance="absent" if character.attendance == "left" else character.attendance,
        tracks={track.name: who[track] for track in rules.shown},
        full={track.name: track.usual(who) for track in rules.healths},
        effects=tuple(effect.name for effect in shown_on(who)),
        items={name: item.uses for name, item in who.member.items.items()},
        sheet=entry_of(character),
    )


def prepared_views(stored: Stored) -> tuple[PreparedView, ...]:
    titles = {file["name"]: file["title"] for file in encounters.listing()}
    played = {part.encounter for part in stored.line_to(stored.present) if not part.deleted}
    return tuple(
        PreparedView(name, titles.get(name, name), name in played, name not in titles)
        for name in stored.prepared
    )
