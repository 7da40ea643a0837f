"""A fight at the table. An input applies wholly or not at all, and is recorded first."""

from collections.abc import Callable, Iterator, Mapping

from fracas.engine.setup import Setup
from fracas.engine.state import State
from fracas.engine.turns import begin
from fracas.errors import (
    IllegalError,
    MalformedError,
    ObjectionError,
    StaleError,
    StorageError,
)
from fracas.play.commands.registry import nothing_after
from fracas.play.language.lines import command_in, interpret
from fracas.play.language.moves import narrowed, split_actor
from fracas.play.language.names import spelling_out
from fracas.play.language.revisions import revised_aside, revised_roll
from fracas.play.live import Autopilot, Live, Passed
from fracas.play.record.journal import Entry, Journal, Snapshot
from fracas.play.record.snapshots import Data, setup_from, setup_to, state_to
from fracas.play.telling.log import counts_of, numbered
from fracas.play.telling.narration import Line
from fracas.text import counted, printable, tidy

MAX_LINE = 2000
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
        self._refused = ""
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
        prepare(live)
        live.now().then(begin)
        live.settle()
        entry = Entry(
            typed="",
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
                    typed="",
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

    def do(self, typed: str, version: int | None = None) -> list[Line]:
        """Apply one line. Returns what it added to the log, or a word on an undo or a redo."""
        if self.refresh() or version not in (None, self.version):
            raise StaleError("The fight has moved on since you last looked, so that was not done.")
        if len(typed) > MAX_LINE:
            raise MalformedError(f"A line has at most {MAX_LINE:,} characters.")
        line = narrowed(printable(tidy(typed)))
        refused, self._refused = self._refused, ""
        try:
            with spelling_out(line):
                return self._do(line, refused)
        except ObjectionError:
            self._refused = line
            raise

    def _do(self, line: str, refused: str) -> list[Line]:
        word, rest = command_in(self.live, line)
        if word in ("undo", "redo"):
            nothing_after(word, rest)
            return self._undo() if word == "undo" else self._redo()
        if line.startswith("!") and not split_actor(self.live.state, line, exactly=True)[0]:
            word, rest = "overrule", line[1:].strip()
        what, _, dice = rest.partition(" ")
        if word == "overrule" and what.casefold() == "roll":
            return self._revise(line, revised_roll(self.live, self.passed, dice))
        if word == "overrule":
            if not (rest or refused):
                raise IllegalError("The last command was not refused, so name what to allow.")
            return self._run(line, rest or refused, self.last.head, {}, overruling=True)
        if not word and (change := revised_aside(self.live, self.passed, line)):
            return self._revise(line, change)
        return self._run(line, line, self.last.head, {}, overruling=False)

    def _revise(self, typed: str, change: Mapping[str, str]) -> list[Line]:
        """Run the last input again, with the same dice but for one roll or aside."""
        head = self.head
        if head.parent is None:
            raise IllegalError("There is nothing to change yet.")
        forced = {**head.forced, **change}
        lines = self._run(typed, head.line, head.parent, forced, overruling=head.overruling)
        return [_remark("Revised", f"Again from {head.label}"), *lines]

    def _run(
        self, typed: str, line: str, parent: int, forced: dict[str, str], *, overruling: bool
    ) -> list[Line]:
        start = self.entry(parent)
        live = self._load(start)
        setup = live.state.setup
        live.forced, live.overruling = forced, overruling
        label = interpret(live, line)
        live.settle()
        changed = live.state.setup is not setup
        entry = Entry(
            typed=typed,
            head=self.version,
            line=line,
            label=typed if forced else label,
            parent=parent,
            back=self.last.head,
            setup_at=self.version if changed else start.setup_at,
            setup=setup_to(live.state.setup) if changed else None,
            snapshot=live.data(),
            lines=numbered(live.lines, counts_of(self.newest_first(parent))),
            passed=list(live.passed),
            forced=forced,
            overruling=overruling,
        )
        self._record(entry, live)
        return entry.lines

    def _undo(self) -> list[Line]:
        if self.head.back is None:
            raise IllegalError("There is nothing to undo.")
        label = self.head.label
        self._go(Entry(typed="undo", head=self.head.back, undone=self.version))
        return [_remark("Undone", f"Undone: {label}")]

    def _redo(self) -> list[Line]:
        if self.last.undone is None:
            raise IllegalError("There is nothing to redo.")
        before = self.entry(self.last.undone - 1)
        self._go(Entry(typed="redo", head=before.head, undone=before.undone))
        return [_remark("Redone", f"Redone: {self.head.label}"), *self.head.lines]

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
    }


def _remark(kind: str, text: str) -> Line:
    return Line(kind, text, "")
