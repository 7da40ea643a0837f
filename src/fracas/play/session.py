"""A fight at the table. An input applies wholly or not at all, and is recorded first."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from fracas.engine.setup import Setup
from fracas.engine.state import State
from fracas.engine.turns import begin, is_flow
from fracas.errors import FracasError, IllegalError, ObjectionError, StaleError
from fracas.play.commands import OF_A_FIGHT, Command, read_command
from fracas.play.commands.acting import Dice
from fracas.play.commands.base import find
from fracas.play.commands.history import Aside, Redo, Revision, Typed, Undo
from fracas.play.history import History, remark
from fracas.play.language.lines import clean, parse
from fracas.play.language.verbs import Speaker
from fracas.play.live import Autopilot, Live, Passed
from fracas.play.names import spelling_out
from fracas.play.record.journal import Entry, Journal, Snapshot
from fracas.play.record.snapshots import Data, setup_to, state_to
from fracas.play.telling.aliases import unseen
from fracas.play.telling.log import counts_of, numbered
from fracas.play.telling.narration import Line

MOVED_ON = "The fight has moved on since you last looked, so that was not done."
#: An aside can be answered through at most this many later entries that are secret.
_MOST_RUN_AGAIN = 50


class _Input(NamedTuple):
    command: Command
    label: str
    #: By their marks, the rolls and asides that are to differ.
    forced: dict[str, str]


class Session(History):
    """Inputs run on a fresh copy of `live`, which is thrown away if they are refused."""

    #: The last line's command, if the rules objected to it.
    _refused: Command | None = None

    @classmethod
    def start(
        cls,
        journal: Journal,
        autopilot: Autopilot,
        setup: Setup,
        seed: int,
        prepare: Callable[[Live], None],
        *,
        between: bool = False,
    ) -> "Session":
        """With `between`, it is a campaign's time between fights, and nobody rolls initiative."""
        first = Snapshot(state=state_to(State(setup)), seed=seed, between=between)
        live = Live(setup, first, autopilot)
        live.outcome = None  # A fight that is decided from the start must still log its end.
        prepare(live)
        if not between:
            live.now().then(begin)
        opening = state_to(live.state)
        live.settle()
        entry = Entry(
            head=0,
            setup=setup_to(live.state.setup),
            snapshot=live.data(),
            opening=opening,
            lines=numbered(live.lines),
        )
        journal.write(0, [entry.text()], summary(live))
        return cls(journal, autopilot)

    def speaker(self) -> Speaker:
        """The GM, for reading a line."""
        return Speaker(self.live.state, self.live.prompt, self._refused)

    def apply(self, command: Command, version: int | None = None) -> list[Line]:
        """Returns what it added to the log, or a word on an undo or a redo."""
        if self.refresh() or version not in (None, self.version):
            raise StaleError(MOVED_ON)
        speaker, self._refused = self.speaker(), None
        if not isinstance(command, Typed):
            with spelling_out(""):
                return self._apply(command, "")
        if command.actor is not None:
            speaker = replace(speaker, acting=find(speaker.state, command.actor))
        with spelling_out(line := clean("!" * command.overrule + command.line)):
            all_dice, (command, label) = command.all_dice, parse(speaker, line)
            if all_dice and isinstance(command, Dice):
                command.require_all(self.live)
            try:
                return self._apply(command, label)
            except ObjectionError:
                self._refused = command
                raise

    def _apply(self, command: Command, label: str) -> list[Line]:
        if isinstance(command, Undo):
            return self._undo(whole_action=command.undo == "action")
        if isinstance(command, Redo):
            return self._redo()
        if self.live.between and isinstance(command, OF_A_FIGHT):
            raise IllegalError("That is for a fight, and the party is between two.")
        label = label or command.label(self.live)
        if isinstance(command, Revision):
            number = self.revisable if isinstance(command, Aside) else self.last.head
            return self._revise(number, command.change(self.live, self._passed(number)), label)
        return self._run(self.last.head, [_Input(command, label, {})])

    def _revise(self, number: int, change: Mapping[str, str], label: str) -> list[Line]:
        """Run an entry's input again with one change, and then any secret ones that followed it."""
        numbers = (each for each, _ in self.backwards(self.last.head))
        *later, first = map(self.entry, takewhile(lambda each: each >= number, numbers))
        if first.parent is None or first.command is None:
            raise IllegalError("There is nothing to change yet.")
        command = read_command(first.command)
        if isinstance(command, Typed):  # An entry of format 1 has only the line.
            before = self.at(first.parent)
            line = "!" * command.overrule + command.line
            command = parse(Speaker(before.state, before.prompt), line).command
        inputs = [_Input(command, label, {**first.forced, **change})]
        inputs += [_Input(read_command(e.command or {}), e.label, e.forced) for e in later[::-1]]
        return [remark("Revised", f"Again from {first.label}"), *self._run(first.parent, inputs)]

    def _run(self, parent: int, inputs: Sequence[_Input]) -> list[Line]:
        """Play on from an entry. The inputs are saved together, and undone together."""
        start, counts = self.entry(parent), counts_of(self.newest_first(parent))
        live, entries = self._load(start), list[Entry]()
        for number, (command, label, forced) in enumerate(inputs, self.version):
            if entries:
                live = Live(live.state.setup, live.data(), self.autopilot)
            setup = live.state.setup
            live.forced, live.overruling = forced, command.overrule
            try:
                command.apply(live)
                live.settle()
            except FracasError as error:
                if entries:
                    raise IllegalError(f"Too late: {label} came after that. `undo` it.") from error
                raise
            changed = live.state.setup is not setup
            in_action = not (live.tactics_acted or all(map(is_flow, live.state.agenda)))
            entry = Entry(
                head=number,
                command=command.model_dump(mode="json", exclude_defaults=True),
                label=label,
                parent=parent,
                back=self.last.head,
                setup_at=number if changed else start.setup_at,
                setup=setup_to(live.state.setup) if changed else None,
                snapshot=live.data(),
                lines=numbered(live.lines, counts),
                passed=list(live.passed),
                forced=forced,
                asides_from=_asides_from(start, live, number),
                half_done=in_action or len(entries) + 1 < len(inputs),
            )
            entries.append(entry)
            parent, start = number, entry
            counts = counts_of(reversed(entry.lines)) if entry.lines else counts
        self._record(entries, live)
        return [line for entry in entries for line in entry.lines]

    def _undo(self, *, whole_action: bool) -> list[Line]:
        head = self.head
        if head.back is None or head.parent is None:
            raise IllegalError("There is nothing to undo.")
        to, labels = head.parent if whole_action else head.back, [head.label]
        while whole_action and (entry := self.entry(to)).half_done:
            to, labels = entry.parent or 0, [entry.label, *labels]
        self._go(Entry(head=to, undone=self.version))
        return [remark("Undone", f"Undone: {'; '.join(labels)}")]

    def _redo(self) -> list[Line]:
        if self.last.undone is None:
            raise IllegalError("There is nothing to redo.")
        before, since = self.entry(self.last.undone - 1), self.last.head
        self._go(Entry(head=before.head, undone=before.undone))
        redone = [*takewhile(lambda entry: entry[0] > since, self.backwards(before.head))][::-1]
        labels = "; ".join(self.entry(number).label for number, _ in redone)
        lines = (line for _, lines in redone for line in lines)
        return [remark("Redone", f"Redone: {labels}"), *lines]

    def _go(self, entry: Entry) -> None:
        self._record([entry], self.at(entry.head))

    def _record(self, entries: Sequence[Entry], live: Live) -> None:
        self.journal.write(self.version, [entry.text() for entry in entries], summary(live))
        self.refresh()


def summary(live: Live) -> Data:
    state, outcome = live.state, live.outcome
    return {
        "title": state.setup.title,
        "ruleset": state.rules.name,
        "round": state.round,
        "over": live.over,
        "winner": outcome.gm.winner if outcome else None,
        "solo": live.solo,
    } | ({"between": True} if live.between else {})


def _asides_from(start: Entry, live: Live, number: int) -> int | None:
    """The earlier entry whose asides outlast the input that has led from `start` to `live`."""
    offered = any(Passed(*passed).options for passed in start.passed)
    origin = start.head if offered else start.asides_from
    if origin is None or number - origin > _MOST_RUN_AGAIN:
        return None
    return origin if _is_secret(live, start) else None


def _is_secret(live: Live, start: Entry) -> bool:
    """Whether an input told players nothing, and left the turn and all whom they see as they were.

    It must not end their asides: they would lose the chance, and learn that something was done.
    """
    if start.snapshot is None or any(line.public for line in live.lines):
        return False
    before, after = start.snapshot.state, state_to(live.state)
    rows = zip(live.state.cast, before.cast, after.cast, strict=False)
    return (
        (before.agenda, before.active) == (after.agenda, after.active)
        and all(old == new or unseen(who) for who, old, new in rows)
        and not any(passed.options for passed in live.passed)
    )
