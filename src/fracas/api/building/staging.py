"""Putting a mix of foes in the place of an encounter's enemies."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from fracas.analysis.building.mixes import Mix
from fracas.analysis.simulation.trial import Trial
from fracas.analysis.tactics.assigning import Given, assign
from fracas.analysis.tactics.plans import TeamPlan
from fracas.analysis.tactics.styles import DEFAULT, read_style, tactics_name
from fracas.api.encounter import Encounter
from fracas.api.kept.house_rules import naming_them
from fracas.engine.goals import named_by
from fracas.engine.models.fields import MAX_NAME
from fracas.engine.models.foes import Foe
from fracas.engine.models.goals import NAMING, Goal
from fracas.engine.models.members import make_members
from fracas.engine.setup import Member, Setup, copies
from fracas.engine.state import State
from fracas.errors import FracasError, IllegalError, MalformedError
from fracas.files.composing import encounter_data
from fracas.files.documents import Document
from fracas.files.encounters import read_encounter
from fracas.files.rewriting import rewritten
from fracas.play.carry import starting_state, wounds_of
from fracas.play.going_on import going_on
from fracas.text import fold, listed


def in_words(foes: Mapping[str, int]) -> str:
    return listed(name if count == 1 else f"{count} × {name}" for name, count in foes.items())


class Staging:
    """The party, the ground and the first enemy side stay. Foes go by their number in `foes`."""

    def __init__(self, encounter: Encounter, foes: Sequence[Foe]) -> None:
        old, self.foes, self.source = encounter._setup, foes, encounter._source
        own, self.side = old.sides[:2]
        state = starting_state(old, encounter._carried)
        # The wounds are written in, so that the file is as hard by itself.
        party = [
            replace(who.member, now={**who.member.now, **wounds_of(who)})
            if encounter._carried
            else who.member
            for who in state.sides[0]
        ]
        enemies = [member for member in old.members if member.side == self.side]
        self.at = _place_of(old, party, enemies)
        self.surprised = bool(enemies) and all(member.surprised for member in enemies)
        tactics = {side: old.tactics[side] for side in (own, self.side) if side in old.tactics}
        self.setup = replace(
            old, sides=(own, self.side), members=tuple(party), tactics=tactics, goals={}
        )
        self.taken = {fold(name) for member in party for name in (member.name, member.kind)}
        characters = self.source.party.characters if self.source else ()
        self.taken |= {fold(each.member.name) for each in characters if not each.state.foe}
        self.members: dict[int, Member] = {}
        self.notes = [f"The side {side} is left out." for side in old.sides[2:]]
        self.goals = {side: old.goals[side] for side in self.setup.sides if side in old.goals}
        #: By side and key of its goal: the names that stay, and whether the lead joins them.
        self.renamed = {
            (side, key): self._renamed(state, side, key)
            for side in self.goals
            for key in NAMING
            if getattr(self.goals[side], key)
        }

    def _renamed(self, state: State, side: str, key: str) -> tuple[list[str], bool]:
        """The strongest foe takes the part of the old enemies, unless it was to be spared."""
        names: tuple[str, ...] = getattr(self.goals[side], key)
        sides = {name: {who.side for who in named_by(state, (name,))} for name in names}
        gone = [name for name in names if 0 not in sides[name]]
        spared = key == "protect" and side != self.side
        lead = not spared and any(1 in sides[name] for name in gone)
        if gone:
            now = "the strongest foe" if lead else "nobody"
            self.notes.append(f"Under `{key}`, the goal of {side} has {now} for {listed(gone)}.")
        return [name for name in names if name not in gone], lead

    def admit(self, number: int, *, needs_attack: bool) -> None:
        """Raises FracasError if that foe cannot be in this encounter."""
        foe = self.foes[number]
        member = make_members(foe.brought_into(self.setup), self.side, foe.sheet, tactics_name)[0]
        name = member.kind
        if fold(name) in self.taken:
            name = f"{name[: MAX_NAME - 10]} (foe)"
        surprised = self.surprised or member.surprised
        self.members[number] = replace(
            member, name=name, kind=name, at=self.at, surprised=surprised, npc=False
        )
        try:
            trial = self.trial_for(((number, 1),))
            if needs_attack and not trial.opening().sides[1][0].attacks:
                raise IllegalError("It has no attack. To have it anyway, require it.")
        except FracasError:
            del self.members[number]
            raise

    def give(self, tactics: Given) -> None:
        """They may name the party, the enemies' side, and any foe that is admitted."""
        party = len(self.setup.members)
        everyone = replace(self.setup, members=(*self.setup.members, *self.members.values()))
        everyone, bots = assign(everyone, tactics)
        if bots:
            raise MalformedError(
                "What is built is a file, so it can only name its tactics. "
                "Give the bot a `fracas.tactics` entry point, and use that name."
            )
        self.setup = replace(everyone, members=everyone.members[:party])
        self.members = dict(zip(self.members, everyone.members[party:], strict=True))

    def counts(self, mix: Mix) -> dict[str, int]:
        """By their names in the bestiary."""
        return {self.foes[number].name: count for number, count in mix}

    def _data(self, mix: Mix, plan: TeamPlan | None) -> dict[str, Any]:
        setup = self.setup
        for number, count in mix:
            joining = copies(self.members[number], count, setup.members)
            setup = self.foes[number].brought_into(setup)
            setup = replace(setup, members=(*setup.members, *joining))
        if plan is not None:
            setup = _with_plan(setup, self.side, plan)
        goals = {side: goal.data() for side, goal in self.goals.items()}
        for (side, key), (names, lead) in self.renamed.items():
            goals[side][key] = names + [self.members[mix[0][0]].kind] * lead
        read = {side: Goal.model_validate(_filled(goal)) for side, goal in goals.items()}
        title = listed(self.counts(mix))  # With no numbers, which the GM may yet change.
        title = title if len(title) <= MAX_NAME else f"{title[: MAX_NAME - 1]}…"
        kept = {side: goal for side, goal in read.items() if not goal.is_empty}
        return encounter_data(replace(setup, title=title, goals=kept))

    def text_for(self, mix: Mix, plan: TeamPlan | None = None) -> str:
        return rewritten("", naming_them(self._data(mix, plan), self.setup))

    def trial_for(self, mix: Mix, plan: TeamPlan | None = None) -> Trial:
        """It is read from the file's data, so the file is what was played. Raises FracasError."""
        setup = read_encounter(Document("", self._data(mix, plan)), None, {}).setup
        if self.source is None:
            return Trial(setup)
        party = self.source.party
        setup, carried = going_on(setup, party, replace_party=False, bring_missing=False)
        return Trial(setup, carried=carried)


def _with_plan(setup: Setup, side: str, plan: TeamPlan) -> Setup:
    """For all of that side who would otherwise have one chosen by trial."""

    def planned(words: str) -> str:
        style = read_style(words)
        is_open = style.name == DEFAULT and style.plan is None
        return str(style._replace(plan=plan)) if is_open else words

    members = (
        replace(m, tactics=planned(m.tactics)) if m.side == side and m.tactics else m
        for m in setup.members
    )
    tactics = {**setup.tactics, side: planned(setup.tactics.get(side, ""))}
    return replace(setup, members=tuple(members), tactics=tactics)


def _filled(goal: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in goal.items() if value}


def _place_of(setup: Setup, party: Sequence[Member], enemies: Sequence[Member]) -> str:
    """Where the first of the old enemies began; with none, the first place that is free."""
    if enemies:
        return min(enemies, key=lambda member: member.arrives).at
    held = {member.at or next(iter(setup.places), "") for member in party}
    return next((place for place in setup.places if place not in held), "")
