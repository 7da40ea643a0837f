"""A party apart from any fight: each character's sheet, their state, and whether they come."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

from fracas.engine.effects import CONDITION, Effect, shown_on
from fracas.engine.items import items_left
from fracas.engine.models.house_rules import with_house_rules
from fracas.engine.models.keys import merged
from fracas.engine.models.mistakes import validate
from fracas.engine.setup import MAX_COMBATANTS, Member, Setup, labels, new_uid
from fracas.engine.state import Combatant, State
from fracas.engine.tracks import REMOVED
from fracas.errors import IllegalError, MalformedError
from fracas.play.carry import Carried, Survivor, lasting_effects, survivor_of
from fracas.play.habits import TYPED
from fracas.play.live import Live
from fracas.text import fold

#: One who is `left` went over to the enemy, or was not brought along. Unlike one who is `absent`,
#: they come back when an encounter's own party names them.
Attendance = Literal["present", "absent", "left", "retired", "foe"]
_FOES = ("Kept foes", "Foes")


@dataclass(frozen=True)
class Character:
    """One of the party, or a foe who is kept."""

    #: With its lasting id, what is left of its items, and nothing of the encounter that it was in.
    member: Member
    state: Survivor
    attendance: Attendance
    #: The conditions that they have, or can give or end.
    conditions: tuple[str, ...]

    def called(self, name: str, uid: str) -> "Character":
        """The same under another name and id."""
        cast = tuple(uid if each == self.state.uid else each for each in self.state.cast)
        return replace(
            self,
            member=replace(self.member, name=name, kind=name, uid=uid),
            state=replace(self.state, name=name, uid=uid, cast=cast),
        )


@dataclass(frozen=True)
class Party:
    #: Its game, rulings, words, catalog and conditions. The members are not read.
    setup: Setup
    characters: tuple[Character, ...]
    #: That of the fight or the campaign that left it so.
    title: str
    typed_dice: bool = False

    def carried(self, characters: Iterable[Character]) -> Carried:
        states = tuple(character.state for character in characters)
        return Carried(self.title, states, self.typed_dice, self.setup.ruling_values())

    def joined_by(self, newcomers: Sequence[Character], source: Setup) -> "Party":
        """With more characters, who come from an encounter or a fight with that setup."""
        require_same_game(self, source)
        characters = list(self.characters)
        for new in newcomers:
            if any(fold(old.member.name) == fold(new.member.name) for old in characters):
                raise IllegalError(f"The campaign has someone called {new.member.name} already.")
            taken = {old.member.uid for old in characters}
            if new.member.uid in taken:
                new = new.called(new.member.name, new_uid(new.member.name, taken))
            characters.append(new)
        setup = fitted(self.setup, source, newcomers)
        return replace(self, setup=setup, characters=tuple(characters))

    def between_fights(self, title: str) -> tuple[Setup, Carried]:
        """The party with nobody to fight. Kept foes are hidden, on a side of their own."""
        if len(self.characters) > MAX_COMBATANTS:
            raise IllegalError(f"A campaign holds at most {MAX_COMBATANTS} characters and foes.")
        own = self.setup.sides[0]
        sides = own, next(side for side in _FOES if fold(side) != fold(own))
        members = tuple(
            replace(
                each.member, side=sides[each.state.foe], hidden=each.state.foe or each.member.hidden
            )
            for each in self.characters
        )
        bare = replace(self.setup, places={}, unlisted=(), tactics={}, ground={}, goals={})
        retired = (
            replace(each, state=replace(each.state, removed=each.attendance == "retired"))
            for each in self.characters
        )
        return replace(bare, title=title, sides=sides, members=members), self.carried(retired)


def require_same_game(party: Party, setup: Setup) -> None:
    if (own := party.setup.rules) is not setup.rules:
        raise IllegalError(
            f"{party.title} is {own.title}, and {setup.title} is {setup.rules.title}."
        )


def is_one_of_several(who: Combatant) -> bool:
    """Whether their name is their kind with a number, as `Raider 2` is."""
    return who.name.removeprefix(f"{who.member.kind} ").isdecimal()


def character_of(who: Combatant, attendance: Attendance, live: Live | None = None) -> Character:
    member = Member(
        name=who.name,
        kind=who.member.kind if is_one_of_several(who) else who.name,
        side=who.member.side,
        sheet=who.sheet,
        tactics=who.member.tactics,
        notes=who.member.notes,
        uid=who.uid,
        items=items_left(who),
        npc=who.member.npc and attendance != "foe",
        hidden=who.member.hidden and who.player and attendance != "foe",
    )
    # No time passes between fights, so what was given there for a few rounds is for the next.
    effects = shown_on(who) if live and live.between else lasting_effects(who)
    state = replace(survivor_of(who, effects), foe=attendance == "foe")
    if live is not None:
        # One who only hid for a while has been seen, and is no secret.
        secret = live.between or str(who.id) not in live.aliases.known
        member = replace(member, hidden=member.hidden and secret)
        wounds = {**state.wounds, **_cut_down(who, live)}
        state = replace(state, wounds=wounds, typed_dice=bool(live.habits.get(TYPED, who)))
    return Character(member, state, attendance, tuple(_conditions_needed(who, effects)))


def party_in(state: State) -> Party:
    """The players' side of an encounter that has not begun, less the GM's own."""
    own = (who for who in state.sides[0] if who.counted and not who.member.npc)
    characters = tuple(character_of(who, "present") for who in own)
    return Party(state.setup, characters, state.setup.title)


def party_after(live: Live, earlier: Party | None = None) -> Party:
    """As a fight leaves it. Those of the `earlier` party who were not in it stay as they were."""
    state, setup = live.state, live.state.setup
    earlier = None if live.between else earlier
    held = {each.member.uid: each for each in earlier.characters} if earlier else {}
    here: dict[str, Character] = {}
    for who in state.counted():
        old = held.get(who.uid)
        known = old if old and _is_the_same(who, old) else None
        if attendance := _attendance(who, live, known):
            new = character_of(who, attendance, live)
            if known:  # Who plays them in one fight is that fight's affair.
                own = replace(new.member, npc=known.member.npc, tactics=known.member.tactics)
                new = replace(new, member=own)
            elif old:
                new = new.called(who.name, new_uid(who.name, {*held, *setup.uids}))
            here[new.member.uid] = new
    away = [_left_out(each, here) for uid, each in held.items() if uid not in here]
    everyone = held | {each.member.uid: each for each in away} | here
    base = fitted(earlier.setup, setup, list(here.values())) if earlier else setup
    base = _with_todays_house_rules(base, setup)
    base = replace(base, conditions={**base.conditions, **setup.conditions})
    return Party(base, tuple(everyone.values()), setup.title, bool(live.habits.get(TYPED, None)))


def _with_todays_house_rules(base: Setup, fought: Setup) -> Setup:
    """The party rests by its house rules as its latest fight found them."""
    old, new = base.house_rules, fought.house_rules
    if old and new and old.name == new.name and old != new:
        with suppress(MalformedError):  # They may lean on that fight's catalog.
            return with_house_rules(base, new, over_own=False)
    return base


def _is_the_same(who: Combatant, old: Character) -> bool:
    """An id is made from a name, so a stranger can have that of someone who stayed away."""
    if old.attendance in ("foe", "retired") and not who.member.uid:
        return False  # Those who are brought along have their id written in.
    return old.state.foe or who.member.first_side == who.state.setup.sides[0]


def _attendance(who: Combatant, live: Live, old: Character | None) -> Attendance | None:
    """None for one who does not go on with the party."""
    removed = who.status == REMOVED
    if live.between and not who.player:
        return None if removed else "foe"
    if live.between:
        return "retired" if removed else "absent" if who.id in live.absent else "present"
    if old is not None and old.state.foe and (not who.player or who.member.npc):
        return "foe"
    if who.member.npc and old is None:
        return None
    if who.player and not removed:
        return "present"
    if who.member.first_side != who.state.setup.sides[0]:
        return None
    return "absent" if removed else "left"


def _left_out(character: Character, here: Mapping[str, Character]) -> Character:
    """One who was not in a fight. They give way to anyone who has taken their name there."""
    member, others = character.member, [each.member for each in here.values()]
    if any(fold(other.name) == fold(member.name) for other in others):
        character = character.called(labels(member.name, 1, others)[0], member.uid)
    return replace(character, attendance="left") if character.attendance == "present" else character


def _cut_down(who: Combatant, live: Live) -> dict[str, int]:
    """One whose maximum was lowered to what they had left is still hurt."""
    healths = who.state.rules.healths
    return {t.name: who[t] for t in healths if f"{who.id}/{t.name}" in live.cut_down}


def _conditions_needed(who: Combatant, effects: Iterable[Effect]) -> list[str]:
    names = [effect.name for effect in effects if effect.kind == CONDITION]
    names += [name for _, name in who.state.rules.inflicted(who.sheet)]
    for item in who.member.items.values():
        names += [*item.ends, item.condition or ""]
    return names


def fitted(setup: Setup, source: Setup, characters: Sequence[Character]) -> Setup:
    """With what the characters need of the setup that they come from. Its own rules stand."""
    return with_catalog(with_conditions(setup, source, characters), source, characters)


def with_conditions(setup: Setup, source: Setup, characters: Sequence[Character]) -> Setup:
    known = source.all_conditions
    # The GM's own conditions go on whether or not anyone has them.
    names = (*source.conditions, *(name for each in characters for name in each.conditions))
    missing = (name for name in names if name in known and name not in setup.all_conditions)
    if brought := {name: known[name] for name in missing}:
        setup = replace(setup, conditions={**brought, **setup.conditions})
    return setup


def with_catalog(setup: Setup, source: Setup, characters: Sequence[Character]) -> Setup:
    sheets, rules = [each.member.sheet for each in characters], setup.rules
    if any(list(rules.sheet_mistakes(sheet, setup.catalog)) for sheet in sheets):
        setup = replace(setup, catalog=_both_catalogs(source, setup))
    return setup


def _both_catalogs(under: Setup, over: Setup) -> Any:
    if over.rules.catalog is None:
        return None
    return validate(over.rules.catalog, merged(under.catalog.data(), over.catalog.data()))
