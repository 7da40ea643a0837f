"""Putting a party into an encounter. Campaigns, days and `--after` all come through here."""

from collections.abc import Sequence
from dataclasses import replace

from fracas.engine.models.goals import goal_mistakes, renamed_in
from fracas.engine.setup import MAX_COMBATANTS, Member, Setup, labels
from fracas.engine.state import State
from fracas.errors import IllegalError
from fracas.play.carry import Carried
from fracas.play.party import (
    Character,
    Party,
    fitted,
    require_same_game,
    with_catalog,
    with_conditions,
)
from fracas.text import fold


def going_on(
    setup: Setup, party: Party, *, replace_party: bool, bring_missing: bool = True
) -> tuple[Setup, Carried]:
    """The setup with those who come along, and what they bring to it.

    With `replace_party`, those who are present take the place of the encounter's own party, each
    with their own sheet. Without, one whom it names has the encounter's sheet.
    """
    require_same_game(party, setup)
    wanted = ("present",) if replace_party else ("present", "left")
    coming = [each for each in party.characters if each.attendance in wanted]
    own = [each for each in party.characters if not each.state.foe]
    found = party.carried(own).find(State(setup), exactly=True)
    named = {old.uid: who.id for old, who in found if who.player}
    #: By their position in the setup, who takes whose place. None leaves it empty.
    stand_ins: dict[int, Character | None] = {}
    if replace_party:
        side = setup.sides[0]
        stand_ins = {n: None for n, m in enumerate(setup.members) if m.side == side and not m.npc}
    for each in (each for each in own if each.member.uid in named):
        if replace_party or each not in coming:
            stand_ins[named[each.member.uid]] = each if each in coming else None
    foes = _kept_foes(setup, party)
    lacking = [
        each
        for each in coming
        if each.attendance == "present" and each.member.uid not in named
        if bring_missing or replace_party
    ]
    if replace_party and not coming:
        raise IllegalError(f"Nobody is left of the party of {party.title}, to fight {setup.title}.")
    coming += foes.values()
    travelling = [*filter(None, stand_ins.values()), *foes.values(), *lacking]
    setup = _fitted_for(setup, party, coming, travelling)
    setup = _with_characters(setup, {**stand_ins, **foes}, lacking)
    carried = party.carried(coming)
    setup = _as_they_were_left(_without_rolling_again(setup, carried), carried, coming)
    for mistake in goal_mistakes(State(setup)) if setup.goals else ():
        raise IllegalError(f"A goal of {setup.title} does not fit that party. {mistake.message}")
    return setup, carried


def with_the_absent(setup: Setup, carried: Carried, party: Party) -> tuple[Setup, Carried]:
    """Add the absent and the kept foes off the field, so that the GM can have them `enter`."""
    names, ids = {fold(member.name) for member in setup.members}, set(setup.uids)
    absent = [
        each
        for each in party.characters
        if each.attendance in ("absent", "foe")
        if fold(each.member.name) not in names and each.member.uid not in ids
    ]
    if not absent or len(setup.members) + len(absent) > MAX_COMBATANTS:
        return setup, carried
    setup = fitted(setup, party.setup, absent)
    members = (_off_the_field(setup, each) for each in absent)
    waiting = (replace(each.state, removed=True) for each in absent)
    return (
        replace(setup, members=(*setup.members, *members)),
        replace(carried, party=(*carried.party, *waiting)),
    )


def _off_the_field(setup: Setup, character: Character) -> Member:
    own, side = character.member, setup.sides[character.state.foe]
    at = next((member.at for member in setup.members if member.side == side), "")
    return replace(own, side=side, at=at, hidden=own.hidden or character.state.foe)


def _kept_foes(setup: Setup, party: Party) -> dict[int, Character]:
    """By position, those whom the encounter has under their name, or the one that they had."""
    others = [n for n, m in enumerate(setup.members) if m.side != setup.sides[0] or m.npc]
    by_id = {setup.uids[n]: n for n in others if not setup.members[n].count_dice}
    by_name = {fold(setup.members[n].name): n for n in by_id.values()}
    foes = [each for each in party.characters if each.state.foe]
    # Of two for one place, the last holds: the one who has that name now.
    foes.sort(key=lambda foe: fold(foe.member.name) in by_name)
    places = ((by_name.get(fold(f.member.name), by_id.get(f.member.uid)), f) for f in foes)
    return {position: foe for position, foe in places if position is not None}


def _fitted_for(
    setup: Setup, party: Party, coming: Sequence[Character], travelling: Sequence[Character]
) -> Setup:
    """All who come need their conditions, but only those with their own sheets their catalog."""
    setup = with_catalog(with_conditions(setup, party.setup, coming), party.setup, travelling)
    for member in (each.member for each in travelling):
        for mistake in setup.rules.sheet_mistakes(member.sheet, setup.catalog):
            raise IllegalError(f"{member.name} does not fit {setup.title}. {mistake}")
    return setup


def _with_characters(
    setup: Setup, stand_ins: dict[int, Character | None], lacking: Sequence[Character]
) -> Setup:
    """Each starts as the one whose place they take. Any other starts beside the party's first."""
    own = [member for member in setup.members if member.side == setup.sides[0]]
    members, goals = list[Member](), dict(setup.goals)
    for position, member in enumerate(setup.members):
        if position not in stand_ins:
            members.append(member)
        elif (character := stand_ins[position]) is not None:
            members.append(_in_place_of(member, character))
    # By way of names that nobody can have, since two may have swapped theirs.
    renamed = {setup.members[n].name: own.member.name for n, own in stand_ins.items() if own}
    for old in renamed:
        goals = renamed_in(goals, old, f"\0{old}")
    for old, new in renamed.items():
        goals = renamed_in(goals, f"\0{old}", new)
    # Newcomers follow the last of the party, or come first if nobody is left of it.
    index = max((n + 1 for n, m in enumerate(members) if m.side == own[0].side), default=0)
    surprised = all(member.surprised for member in own)
    for character in lacking:
        member = replace(character.member, side=own[0].side, at=own[0].at, surprised=surprised)
        # One who came over from the enemy may now meet another of their name.
        if character.state.turned and any(fold(m.name) == fold(member.name) for m in members):
            others = [*members, *(each.member for each in lacking if each is not character)]
            member = replace(member, name=labels(member.kind, 1, others)[0])
        members.insert(index, member)
        index += 1
    _check(setup, members)
    return replace(setup, members=tuple(members), goals=goals)


def _in_place_of(stand_in: Member, character: Character) -> Member:
    """The encounter says where and how they start, and the character who they are."""
    own, foe = character.member, character.state.foe
    return replace(
        stand_in,
        name=own.name,
        kind=own.kind,
        uid=own.uid,
        sheet=own.sheet,
        items=own.items,
        notes=own.notes or stand_in.notes * foe,
        tactics=stand_in.tactics or own.tactics,
        npc=own.npc or (foe and stand_in.npc),
        hidden=own.hidden or stand_in.hidden,
        count_dice="",
    )


def _check(setup: Setup, members: Sequence[Member]) -> None:
    if len(members) > MAX_COMBATANTS:
        raise IllegalError(f"With that party, there would be over {MAX_COMBATANTS} combatants.")
    if not any(member.side == setup.sides[0] for member in members):
        raise IllegalError(f"All of the party of {setup.title} are absent.")
    seen: dict[str, Member] = {}
    for member in members:
        if (other := seen.setdefault(fold(member.name), member)) is not member:
            side = member.side if other.side == setup.sides[0] else other.side
            raise _taken(member.name, side)


def _taken(name: str, side: str) -> IllegalError:
    return IllegalError(
        f"{name} was in the party, and here is one of {side}. Give one of them another name."
    )


def _as_they_were_left(setup: Setup, carried: Carried, coming: Sequence[Character]) -> Setup:
    """Their ids, and what is left of their items. What they carry replaces the file's wounds."""
    members, lasting = list(setup.members), [t.name for t in setup.rules.tracks if t.lasting]
    left = {each.member.uid: each.member.items for each in coming}
    for old, new in carried.find(State(setup)):
        if not (new.player or old.foe):
            raise _taken(old.name, new.member.side)
        now = {name: value for name, value in new.member.now.items() if name not in lasting}
        brought = set(map(fold, left[old.uid]))
        more = {name: item for name, item in new.member.items.items() if fold(name) not in brought}
        members[new.id] = replace(new.member, now=now, uid=old.uid, items={**left[old.uid], **more})
    return replace(setup, members=tuple(members))


def _without_rolling_again(setup: Setup, carried: Carried) -> Setup:
    """Where some of a rolled count were in the party, it is just they who go on."""
    known = {new.id for _, new in carried.find(State(setup))} if setup.rolled else set()
    settled = {index for ids in setup.rolled if known.intersection(ids) for index in ids}
    members = (
        replace(member, count_dice="") if index in settled else member
        for index, member in enumerate(setup.members)
        if index in known or index not in settled
    )
    return replace(setup, members=tuple(members))
