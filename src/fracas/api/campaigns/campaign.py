"""A campaign, and the steps between its fights."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from fracas.api.campaigns import drafts, exports, views
from fracas.api.campaigns.journal import journal
from fracas.api.campaigns.parts import (
    Source,
    begin_between,
    between_fights,
    left_at,
    session_of,
    source_of,
)
from fracas.api.encounter import Encounter, loads
from fracas.api.fight import Fight
from fracas.api.kept import encounters, house_rules, shelves
from fracas.api.saved import fight_name, resume, saved_fight
from fracas.engine.setup import new_uid
from fracas.engine.state import Combatant, State
from fracas.errors import IllegalError, MalformedError, StaleError, unknown
from fracas.play import names
from fracas.play.commands.acting import require_no_question
from fracas.play.commands.base import find
from fracas.play.party import Character, Party, character_of, is_one_of_several, party_in
from fracas.play.telling.log import LogLine
from fracas.store import campaigns
from fracas.store.campaigns import Part, Stored
from fracas.store.database import CAMPAIGN_MOVED_ON
from fracas.text import listed, quote

MOST_PREPARED = 500


class Campaign:
    """From `new_campaign` or `open_campaign`. It holds nothing: each call reads what is saved."""

    def __init__(self, _id: int) -> None:
        self.id: int = _id
        self._expected: tuple[int, int] | None = None

    def at(self, now: int, version: int) -> "Campaign":
        """The same, for one step that raises StaleError unless the `view` still has these."""
        checked = Campaign(self.id)
        checked._expected = now, version
        return checked

    def _stored(self) -> Stored:
        return campaigns.find(self.id)

    def _present(self) -> tuple[Stored, Fight]:
        stored = self._stored()
        fight = resume(stored.present.saved.id)
        if self._expected not in (None, (stored.present.saved.id, fight.version)):
            raise StaleError(CAMPAIGN_MOVED_ON)
        return stored, fight

    @property
    def name(self) -> str:
        """The name that it has now."""
        return self._stored().name

    def now(self) -> Fight:
        """The fight that it stands at. Between fights, the party alone, with the same commands."""
        return self._present()[1]

    def view(self) -> views.CampaignView:
        """Its party, its fights and its prepared encounters."""
        stored, fight = self._present()
        live, party = fight._session.live, source_of(fight).party
        redone, house = _taken_back(stored, fight), party.setup.house_rules
        today = house_rules.of_game(house.name, party.setup.rules) if house else None
        return views.CampaignView(
            id=self.id,
            name=stored.name,
            ruleset=fight.ruleset,
            terms=party.setup.words,
            now=stored.present.saved.id,
            version=fight.version,
            between=live.between,
            fighting=not live.over,
            characters=views.character_views(party),
            fights=tuple(views.fights_of(stored)),
            prepared=views.prepared_views(stored),
            undoes=fight.undoes or _beginning(stored, stored.present),
            links_open=campaigns.holder_of_links(self.id),
            redoes=_beginning(stored, redone) if redone else fight._session.redoes,
            house_rules=house.name if house else "",
            house_rules_changed=today is not None and today.house != house,
        )

    def _source(self, *, finished: bool) -> Source:
        """With `finished`, nothing may be under way, since a new part is to follow."""
        fight = self.now()
        live = fight._session.live
        if finished and not live.over:
            raise campaigns.under_way(live.state.setup.title)
        if finished:
            require_no_question(live)
        party, next_part, _ = source_of(fight)
        if next_part is None:
            raise StaleError(CAMPAIGN_MOVED_ON)
        return Source(party, next_part._replace(from_present=True))

    def _begin_between(
        self, source: Source, party: Party, command: Mapping[str, Any] | None = None
    ) -> list[LogLine]:
        """It is saved together with its first `command`, or not at all."""
        assert source.next_part is not None
        between = between_fights(party, self.name)
        told = [] if command is None else between.apply(command)
        begin_between(between, source.next_part)
        return told

    def go_on(self) -> Fight:
        """Leave a fight that is over, for the time between fights. Returns `now()`."""
        if not self.now()._session.live.between:
            source = self._source(finished=True)
            self._begin_between(source, source.party)
        return Campaign(self.id).now()

    def do(self, line: str) -> list[LogLine]:
        """One line between fights, such as `rest`, `Asha: heal Bo` or `absent Bo`."""
        return self.apply({"line": line})

    def apply(self, command: Mapping[str, Any]) -> list[LogLine]:
        """The same for a command as data."""
        if (now := self.now())._session.live.between:
            return now.apply(command)
        source = self._source(finished=True)
        return self._begin_between(source, source.party, command)

    def add(self, source: Encounter, who: str | Sequence[str] = ()) -> None:
        """Add characters from an encounter: those named, of any side, or else all of its party."""
        state = State(source._setup)
        words = [who] if isinstance(who, str) else who
        named = dict.fromkeys(each for word in words for each in names.combatants(state, word))
        own = [character_of(each, "present") for each in named] or party_in(state).characters
        if not own:
            raise IllegalError(f"{source.title} has no party. Name those who are to join.")
        before = self._source(finished=True)
        self._begin_between(before, before.party.joined_by(own, state.setup))

    def use_house_rules(self, name: str) -> None:
        """Between fights: from now on its rests and new encounters keep to these, or to `none`.

        Encounters that are prepared already keep to whatever their files say.
        """
        before = self._source(finished=True)
        setup = house_rules.in_place_of_its_own(before.party.setup, name)
        if setup.house_rules != before.party.setup.house_rules:
            self._begin_between(before, replace(before.party, setup=setup))

    def foes_met(self, fight: str | int | None = None) -> list[str]:
        """The enemies of one of its fights, by default the latest, who are not kept."""
        kept = {each.member.uid for each in self._source(finished=False).party.characters}
        state = self._fight_state(fight) if views.fights_of(self._stored()) else None
        return [who.name for who in _strangers(state) if who.uid not in kept] if state else []

    def keep_foe(self, who: str, *, fight: str | int | None = None, name: str = "") -> None:
        """Keep an enemy of one of its fights, by default the latest, as that fight left them.

        They come back in any encounter that has someone of their name. So one of several, such as
        `Raider 2`, needs a `name`.
        """
        before, state = self._source(finished=True), self._fight_state(fight)
        foe = find(state, who) if who in state.setup.uids else names.combatant(state, who)
        if foe not in _strangers(state):
            raise IllegalError(f"{foe} is in the party, and goes on with it.")
        if not name and is_one_of_several(foe):
            raise MalformedError(f"{foe} is one of several. Give them a name of their own.")
        kept = _renamed(character_of(foe, "foe"), fight_name(name, "foe") if name else foe.name)
        self._begin_between(before, before.party.joined_by([kept], state.setup))

    def _fight_state(self, fight: str | int | None) -> State:
        stored = self._stored()
        fights = views.fights_of(stored)
        if fight is None and not fights:
            raise IllegalError("The campaign has had no fight yet.")
        number = fights[-1].id if fight is None else saved_fight(fight).id
        if number not in [own.id for own in fights]:
            raise IllegalError(f"That is not one of the fights of {stored.name}.")
        return session_of(stored.parts[number]).live.state

    def draft(self, text: str | None = None) -> str:
        """The text of a new encounter, with this party, its rulings and its catalog.

        Given the `text` of one, it is that with the party's and the kept foes' present sheets.
        """
        party = self._source(finished=False).party
        return drafts.draft(party) if text is None else drafts.up_to_date(text, party)

    def prepare(self, text: str) -> str:
        """Keep an encounter's text as the last of the prepared ones. Returns its name."""
        self.bring(loads(text))
        if len(self._stored().prepared) >= MOST_PREPARED:
            raise IllegalError(f"A campaign has at most {MOST_PREPARED} prepared encounters.")
        name = encounters.keep(text).name
        # The list may still have that name, for a file that was deleted.
        self.set_prepared([*(own for own in self._stored().prepared if own != name), name])
        return name

    def set_prepared(self, names: Sequence[str]) -> None:
        """Say which kept encounters are prepared, in order. No file is deleted."""
        stored = self._stored()
        if len(names) > MOST_PREPARED or len(set(names)) < len(names):
            raise MalformedError(f"Name each encounter once, and at most {MOST_PREPARED}.")
        games = {file["name"]: file["ruleset"] for file in encounters.listing()}
        for name in (name for name in names if name not in stored.prepared):
            if name not in games:
                raise unknown("kept encounter called", name, games)
            if not encounters.is_of(games[name], stored.present.saved.ruleset):
                raise IllegalError(f"{quote(name)} is an encounter of another game.")
        campaigns.set_prepared(self.id, names, stored.prepared)

    def unprepare(self, name: str) -> None:
        """Take one off the list of those that are prepared. Its file stays."""
        dropped = self._prepared_name(name)
        self.set_prepared([own for own in self._stored().prepared if own != dropped])

    def prepared(self, name: str) -> Encounter:
        """One of the prepared encounters, as it is written. `bring` puts the party into it."""
        return loads(encounters.read(self._prepared_name(name)).text)

    def _prepared_name(self, word: str) -> str:
        known = {own.name: own.title for own in views.prepared_views(self._stored())}
        titled = (name for name, title in known.items() if names.exact(word, [title]))
        if found := names.exact(word, known) or next(titled, None):
            return found
        raise unknown("prepared encounter called", word, known)

    def bring(self, encounter: Encounter) -> Encounter:
        """A copy with the party as it is now in the place of its own, for a forecast or odds."""
        return encounter._with(self._source(finished=False), replace_party=True)

    def start(
        self,
        encounter: Encounter | str,
        *,
        prepared: str = "",
        name: str | None = None,
        **options: Any,
    ) -> Fight:
        """Start the next fight, from an encounter or the name of a prepared one.

        `prepared` says which of those an encounter is. The `options` are `Encounter.start`'s.
        """
        party, next_part, _ = self._source(finished=True)
        assert next_part is not None
        if isinstance(encounter, str):
            prepared, encounter = self._prepared_name(encounter), self.prepared(encounter)
        source = Source(party, next_part._replace(encounter=prepared), for_real=True)
        ready = shelves.with_bestiary(encounter)._with(source, replace_party=True)
        return ready.start(save=True if name is None else name, **options)

    def undo(self) -> str:
        """Take back the last input, or else the step that began this part. Returns what it was."""
        stored, fight = self._present()
        if undone := fight.undoes:
            fight.apply({"undo": "input"})
            return undone
        return self._take_back(stored)

    def take_back(self) -> str:
        """Go back to before the present fight, however far it has got. The fight is deleted."""
        return self._take_back(self._present()[0])

    def _take_back(self, stored: Stored) -> str:
        if not (undone := _beginning(stored, stored.present)):
            raise IllegalError("There is nothing to undo.")
        campaigns.take_back(self.id, stored.present.saved.id)
        return undone

    def redo(self) -> str:
        """Bring back what was undone or taken back. Returns what it was."""
        stored, fight = self._present()
        if part := _taken_back(stored, fight):
            campaigns.restore_fight(part.saved.id, only_in_its_place=True)
            return _beginning(stored, part) or ""
        if not (redone := fight._session.redoes):
            raise IllegalError("There is nothing to redo.")
        fight.apply({"redo": True})
        return redone

    def take_links(self) -> None:
        """Have the links that it shares with a restored copy open this one."""
        campaigns.take_links(self._stored().id)

    def journal(self, *, players: bool = False) -> str:
        """The notes of its fights and of the times between, as Markdown."""
        return journal(self._stored(), players=players)

    def export(self) -> str:
        """All of it as JSON, which `import_campaign` reads back. It holds secrets, but no link."""
        return "".join(exports.pieces(self._stored()))

    def rename(self, name: str) -> None:
        """A name that is taken is refused."""
        campaigns.rename(self.id, fight_name(name, "campaign"))

    def delete(self) -> None:
        """Take it and its fights off the lists, and close its links, until `restore_campaign`."""
        campaigns.delete(self.id)


def _strangers(state: State) -> list[Combatant]:
    return [who for who in state.counted() if not who.player or who.member.npc]


def _renamed(character: Character, name: str) -> Character:
    return character.called(name, new_uid(name))


def _beginning(stored: Stored, part: Part) -> str | None:
    """The step that began a part, in words. None if nothing is before it to go back to."""
    if all(other.deleted or other.saved.id >= part.saved.id for other in stored.parts.values()):
        return None
    if not part.saved.between:
        return f"starting {part.saved.title}"
    before = stored.parts.get(part.follows or 0)
    if before is None:
        return "adding a character or a foe"
    if before.saved.between:
        old, new = left_at(session_of(before), part.head).state, session_of(part).at(0).state
        known = {who.uid for who in old.cast}
        added = [who.name for who in new.cast if who.uid not in known]
        if not added and old.setup.house_rules != new.setup.house_rules:
            return "changing the house rules"
        return f"adding {listed(added) if added else 'a character or a foe'}"
    return f"going on from {before.saved.title}"


def _taken_back(stored: Stored, now: Fight) -> Part | None:
    """The latest part that began where the campaign stands, unless an input was undone since."""
    here, session = stored.present.saved, now._session
    after = (part for part in stored.parts.values() if part.began_at(here.id, session.last.head))
    latest = max(after, key=lambda part: part.saved.id, default=None)
    return None if latest and session.redoes and latest.saved.saved < here.saved else latest
