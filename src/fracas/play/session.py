"""A fight at the table. An input applies wholly or not at all, and is recorded first."""

from collections.abc import Callable, Iterator, Mapping
from itertools import takewhile

from fracas.engine.setup import Setup
from fracas.engine.state import State
from fracas.engine.turns import begin, is_flow
from fracas.errors import (
    IllegalError,
    ObjectionError,
    StaleError,
    StorageError,
)
from fracas.play.commands import Command, read_command
from fracas.play.commands.history import Redo, Revision, Typed, Undo
from fracas.play.habits import SOLO
from fracas.play.language.lines import clean, parse
from fracas.play.language.names import spelling_out
from fracas.play.language.verbs import Speaker
from fracas.play.live import Autopilot, Live, Passed
from fracas.play.record.journal import Entry, Journal, Snapshot
from fracas.play.record.snapshots import Data, setup_from, setup_to, state_to
from fracas.play.telling.log import counts_of, numbered
from fracas.play.telling.narration import Line
from fracas.text import counted

MOVED_ON = "The fight has moved on since you last looked, so that was not done."
#: How far back a sound entry is looked for.
_MOST_LOST = 20_000


class Session:
    """`live` is the fight as it stands, to look at. Inputs run on a fresh copy of it."""

    def __init__(self, journal: Journal, autopilot: Autopilot, *, strict: bool = False) -> None:
        """Unless it is `strict`, a damaged entry is passed over, with a word in the log."""
        self.journal = journal
        self.strict = strict
        self.autopilot = autopilot
        self._setups: dict[int, Setup] = {}
        self._told: dict[int, tuple[int | None, list[Line]]] = {}
        self._refused: Command | None = None
        self.version = 0
        self.refresh()

    @classmethod
    def start(
        cls,
        journal: Journal,
        autopilot: Autopilot,
        setup: Setup,
        seed: int,
        prepare: Callable[[Live], None],
    ) -> "Session":
        live = Live(setup, Snapshot(state=state_to(State(setup)), seed=seed), autopilot)
        live.outcome = None  # One that is decided from the start has yet to be told so.
        prepare(live)
        live.now().then(begin)
        live.settle()
        entry = Entry(
            head=0,
            setup=setup_to(live.state.setup),
            snapshot=live.data(),
            lines=numbered(live.lines),
        )
        journal.append(0, entry.text(), summary(live))
        return cls(journal, autopilot)

    def refresh(self) -> bool:
        """Catch up with the journal. True if something else had written to it."""
        length = len(self.journal)
        if length == self.version:
            return False
        if length < self.version:
            self._setups, self._told = {}, {}  # The database was mended, and has lost some.
        last = self.entry(length - 1)
        head = self.entry(last.head)
        self.live, self.last, self.head, self.version = self._load(head), last, head, length
        return True

    def _sound_entry(self, number: int) -> Entry | None:
        try:
            entry = Entry.read(self.journal.read(number))
            earlier = (entry.parent, entry.back, None if entry.undone is None else entry.undone - 1)
            in_order = all(0 <= n < number for n in earlier if n is not None)
            return entry if in_order and entry.head <= number else None
        except (ValueError, RecursionError):
            return None

    def entry(self, number: int) -> Entry:
        """For a damaged one, an input that changes nothing after the last that is sound."""
        if (entry := self._sound_entry(number)) is not None:
            return entry
        for earlier in () if self.strict else range(number - 1, max(-1, number - _MOST_LOST), -1):
            sound = self._sound_entry(earlier)
            if sound is not None and (head := self._sound_entry(sound.head)) is not None:
                lost = f"The record of {counted(number - earlier, 'input')} is damaged here."
                return Entry(
                    head=number,
                    label="the damaged part",
                    parent=sound.head,
                    back=sound.head,
                    setup_at=head.setup_at,
                    snapshot=head.snapshot,
                    lines=[_remark("Damaged", lost)],
                )
        raise StorageError(f"Entry {number} of this fight is damaged, and it cannot do without it.")

    def _load(self, entry: Entry) -> Live:
        try:
            if entry.setup_at not in self._setups:
                if (setup := self.entry(entry.setup_at).setup) is None:
                    raise LookupError("no setup")
                self._setups = {entry.setup_at: setup_from(setup)}
            if entry.snapshot is None:
                raise LookupError("no snapshot")
            return Live(self._setups[entry.setup_at], entry.snapshot, self.autopilot)
        except (LookupError, ValueError, TypeError, AttributeError) as error:
            raise StorageError(f"This fight's saved state is damaged: {error!r}") from error

    @property
    def undoes(self) -> str | None:
        """What `undo` would take back."""
        return None if self.head.back is None else self.head.label

    @property
    def undoes_action(self) -> bool:
        """Whether the last input went on with an action that an earlier one began."""
        return self.head.parent is not None and self.entry(self.head.parent).half_done

    @property
    def redoes(self) -> str | None:
        undo = self.last.undone
        return None if undo is None else self.entry(self.entry(undo - 1).head).label

    @property
    def passed(self) -> list[Passed]:
        return [Passed(*passed) for passed in self.head.passed]

    @property
    def asides(self) -> list[Passed]:
        """What the last input passed over and can still be answered: the latest of each kind."""
        return list({(p.who, p.name): p for p in self.passed if p.options}.values())

    def backwards(self, head: int) -> Iterator[tuple[int, list[Line]]]:
        """The entries that lead to `head`, the latest first, each with its lines of the log."""
        number: int | None = head
        while number is not None:
            if number not in self._told:
                entry = self.entry(number)
                self._told[number] = entry.parent, entry.lines
            parent, lines = self._told[number]
            yield number, lines
            number = parent

    def newest_first(self, head: int | None = None) -> Iterator[Line]:
        """All that has happened, less what was undone; or all that led to the entry `head`."""
        entries = self.backwards(self.last.head if head is None else head)
        return (line for _, lines in entries for line in reversed(lines))

    def at(self, number: int) -> Live:
        """The fight as an entry left it, as a copy."""
        return self._load(self.entry(number))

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
        with spelling_out(line := clean("!" * command.overrule + command.line)):
            command, label = parse(speaker, line)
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
        label = label or command.label(self.live)
        if isinstance(command, Revision):
            return self._revise(command.change(self.live, self.passed), label)
        return self._run(command, label, self.last.head, {})

    def _revise(self, change: Mapping[str, str], label: str) -> list[Line]:
        head = self.head
        if head.parent is None or head.command is None:
            raise IllegalError("There is nothing to change yet.")
        command = read_command(head.command)
        if isinstance(command, Typed):  # An entry of format 1 has only the line.
            before = self.at(head.parent)
            line = "!" * command.overrule + command.line
            command = parse(Speaker(before.state, before.prompt), line).command
        lines = self._run(command, label, head.parent, {**head.forced, **change})
        return [_remark("Revised", f"Again from {head.label}"), *lines]

    def _run(self, command: Command, label: str, parent: int, forced: dict[str, str]) -> list[Line]:
        start = self.entry(parent)
        live = self._load(start)
        setup = live.state.setup
        live.forced, live.overruling = forced, command.overrule
        command.apply(live)
        live.settle()
        changed = live.state.setup is not setup
        entry = Entry(
            head=self.version,
            command=command.model_dump(mode="json", exclude_defaults=True),
            label=label,
            parent=parent,
            back=self.last.head,
            setup_at=self.version if changed else start.setup_at,
            setup=setup_to(live.state.setup) if changed else None,
            snapshot=live.data(),
            lines=numbered(live.lines, counts_of(self.newest_first(parent))),
            passed=list(live.passed),
            forced=forced,
            half_done=not (live.tactics_acted or all(map(is_flow, live.state.agenda))),
        )
        self._record(entry, live)
        return entry.lines

    def _undo(self, *, whole_action: bool) -> list[Line]:
        head = self.head
        if head.back is None or head.parent is None:
            raise IllegalError("There is nothing to undo.")
        to, labels = head.parent if whole_action else head.back, [head.label]
        while whole_action and (entry := self.entry(to)).half_done:
            to, labels = entry.parent or 0, [entry.label, *labels]
        self._go(Entry(head=to, undone=self.version))
        return [_remark("Undone", f"Undone: {'; '.join(labels)}")]

    def _redo(self) -> list[Line]:
        if self.last.undone is None:
            raise IllegalError("There is nothing to redo.")
        before, since = self.entry(self.last.undone - 1), self.last.head
        self._go(Entry(head=before.head, undone=before.undone))
        redone = [*takewhile(lambda entry: entry[0] > since, self.backwards(before.head))][::-1]
        labels = "; ".join(self.entry(number).label for number, _ in redone)
        lines = (line for _, lines in redone for line in lines)
        return [_remark("Redone", f"Redone: {labels}"), *lines]

    def _go(self, entry: Entry) -> None:
        self._record(entry, self.at(entry.head))

    def _record(self, entry: Entry, live: Live) -> None:
        self.journal.append(self.version, entry.text(), summary(live))
        self.refresh()


def summary(live: Live) -> Data:
    state, outcome = live.state, live.outcome
    return {
        "title": state.setup.title,
        "ruleset": state.rules.name,
        "round": state.round,
        "over": live.over,
        "winner": outcome.gm.winner if outcome else None,
        "solo": bool(live.habits.topics.get(SOLO)),
    }


def _remark(kind: str, text: str) -> Line:
    return Line(kind, text, "")
