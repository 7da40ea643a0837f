"""The table that rules ask. Drivers differ only in how they answer its three verbs."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

from mypy_extensions import mypyc_attr

from fracas.dice.rolls import Roll
from fracas.engine.effects import Effect
from fracas.engine.events import EffectBegan, EffectEnded, Event, Healed, Hurt, Moved, StatusChanged
from fracas.engine.questions import Choice, Question
from fracas.engine.state import Combatant, State
from fracas.engine.steps import Step
from fracas.engine.tracks import PLACE, STATUS, STATUSES, Track

T = TypeVar("T")
Args = TypeVarTuple("Args")

#: Where the dice of a pool came from, as in `(("Might", 5), ("spare die", 1))`.
Sources = tuple[tuple[str, int], ...]


def _nothing(table: Table) -> None:
    """Stands for the running step while there is none."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Table:
    """Chance, decisions and events, and the changes of state that every game makes alike."""

    def __init__(self, state: State) -> None:
        self.state = state
        #: The length of the agenda under the running step.
        self.floor = len(state.agenda)
        #: The running step, and what it has been given so far: each roll's purpose or each
        #: question, then the value. From these, tactics can try out the rest of it.
        self.running: Step = (_nothing, ())
        self.past: list[Any] = []
        #: Whether events are put into words. If not, one that only tells the story may be left out.
        self.narrates = True

    def roll(self, who: Combatant | None, purpose: str, roll: Roll[T], sources: Sources = ()) -> T:
        """Have `who` roll. With None it is pure chance, for which nobody picks up dice."""
        raise NotImplementedError

    def choose(
        self,
        who: Combatant | None,
        question: Question,
        options: tuple[str, ...] = (),
        among: tuple[int, ...] = (),
    ) -> str:
        """Have `who`, or with None the GM, pick one of the legal options (by default, all)."""
        options = options or question.options
        if len(options) == 1 and not among:
            return options[0]
        option = self.decide(Choice(self, who, question, options, among))
        self.past.append(question)
        self.past.append(option)
        return option

    def decide(self, choice: Choice) -> str:
        """A driver's answer to a real choice."""
        raise NotImplementedError

    def tell(self, event: Event) -> None:
        """Report what happened."""

    def then(self, rule: Callable[[Table, *Args], None], *args: *Args) -> None:
        """Run `rule` after this step and those it has already added, before anything older."""
        self.state.agenda.insert(self.floor, (rule, args))

    def step(self) -> None:
        """Run the next step of the agenda."""
        self.run(self.state.agenda.pop())

    def begin(self, step: Step) -> None:
        """Get ready for a step that has just been taken from the agenda."""
        self.running = step
        self.floor = len(self.state.agenda)
        if self.past:
            self.past = []

    def run(self, step: Step) -> None:
        """Run a step as if it had just been taken from the agenda."""
        self.begin(step)
        rule, args = step
        # Most steps have one argument or none, and unpacking them is slower.
        if len(args) == 1:
            rule(self, args[0])
        elif args:
            rule(self, *args)
        else:
            rule(self)

    def hurt(self, who: Combatant, track: Track, amount: int, by: Combatant | None = None) -> int:
        """Take from a health track, down to 0. Returns what was really lost."""
        if amount <= 0:
            return 0
        had = who[track]
        if had <= 0:
            return 0
        lost = amount if amount < had else had
        who.cells[who.base + who.offsets[track.serial]] = had - lost
        self._tell_loss(who, track, lost, by)
        if had == lost:
            self.review(who)
        return lost

    def _tell_loss(self, who: Combatant, track: Track, lost: int, by: Combatant | None) -> None:
        self.tell(Hurt(who, track, lost, who[track], by))

    def _tell_status(self, who: Combatant, status: int) -> None:
        self.tell(StatusChanged(who, STATUSES[status]))

    def pay(self, who: Combatant, track: Track, amount: int) -> None:
        """Take a cost from a health track, which must hold it. Odds do not count it as hurt."""
        who.add(track, -amount)

    def heal(self, who: Combatant, track: Track, amount: int, by: Combatant | None = None) -> int:
        """Add to a health track, up to full. Returns what was really gained."""
        gained = max(0, min(amount, track.usual(who) - who[track]))
        who[track] += gained
        self.tell(Healed(who, track, gained, who[track], by))
        self.review(who)
        return gained

    def refill(self, who: Combatant, track: Track) -> None:
        """Heal a track to full, unless it is full already."""
        if who[track] < track.usual(who):
            self.heal(who, track, track.usual(who))

    def review(self, who: Combatant) -> None:
        """Put someone down, or get them up, as their tracks now require."""
        if who.present:
            self.set_status(who, who.fit_status())

    def set_status(self, who: Combatant, status: int) -> None:
        """Change their status, and let the game and the goals react to it."""
        if who.status != status:
            who.set_cell(STATUS, status)
            self._tell_status(who, status)
            if self.state.status_changed is not None:
                self.state.status_changed(self, who)
            if self.state.goals and len(self.state.sides) > 2:
                self.state.rules._check_for_losers(self)

    def move(self, who: Combatant, place: int) -> None:
        """Put them in another place, with its ground. It costs nothing."""
        origin = who.place
        who.set_cell(PLACE, place)
        self.tell(Moved(who, self.state.places.names[place]))
        if self.state.has_ground:
            self.state.rules._stand_on_ground(self, who)
        self.state.rules.moved(self, who, origin)

    def add(self, effect: Effect) -> None:
        """Start an effect, unless the very same one is already there."""
        if effect not in effect.holder.effects:
            self.state.change_effects(effect.holder, [*self.state.effects, effect])
            self.tell(EffectBegan(effect.holder, effect.name, effect.clock, effect.owner))

    def remove(self, effect: Effect) -> None:
        """End an effect, if it is still there."""
        effects = self.state.effects
        left = [other for other in effects if other is not effect]
        if len(left) < len(effects):
            self.state.change_effects(effect.holder, left)
            # While a copy from another source stays, its holder still has it.
            if not (self.narrates and effect.name in [e.name for e in effect.holder.effects]):
                self.tell(EffectEnded(effect.holder, effect.name, effect.owner))

    def amend(self, effect: Effect, **changes: Any) -> None:
        """Change an effect where it stands, without a word."""
        changed = effect._replace(**changes)
        self.state.effects = tuple(changed if e is effect else e for e in self.state.effects)

    def tick(self, moment: str, who: Combatant | None = None) -> None:
        """A moment has come: of `who`'s turn, or for `who` alone, or with None for everyone."""
        for effect in self.state.effects:
            clock = effect.clock
            if clock is None or clock.moment != moment:
                continue
            if who is not None and who is not (clock.who or effect.holder):
                continue
            if clock.left > 1:
                self.amend(effect, clock=clock._replace(left=clock.left - 1))
            else:
                self.remove(effect)
