"""Reading a fight's record: where it stands, how it got there, and what can be taken back."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from fracas.engine.setup import Setup
from fracas.errors import (
    StorageError,
)
from fracas.play.live import Autopilot, Live, Passed
from fracas.play.record.journal import Entry, Journal
from fracas.play.record.snapshots import setup_from
from fracas.play.telling.narration import Line
from fracas.text import counted

#: How far back a sound entry is looked for.
_MOST_LOST = 20_000


class History:
    """`live` is the fight as it stands, to look at."""

    def __init__(self, journal: Journal, autopilot: Autopilot, *, strict: bool = False) -> None:
        """Unless it is `strict`, a damaged entry is passed over, with a word in the log."""
        self.journal = journal
        self.strict = strict
        self.autopilot = autopilot
        self._setups: dict[int, Setup] = {}
        self._told: dict[int, tuple[int | None, list[Line]]] = {}
        # One input reads the last few entries several times, and they never change.
        self._sound_entry = lru_cache(maxsize=8)(self._read)
        self.version, self._title = 0, ""
        self.refresh()

    def refresh(self) -> bool:
        """Catch up with the journal. True if something else had written to it."""
        length = len(self.journal)
        moved_on, retitled = length != self.version, self.journal.title != self._title
        if not (moved_on or retitled):
            return False
        if retitled:
            self._setups, self._title = {}, self.journal.title
        if length < self.version:
            self._setups, self._told = {}, {}  # The database was mended, and has lost some.
            self._sound_entry.cache_clear()
        last = self.entry(length - 1)
        head = self.entry(last.head)
        self.live, self.last, self.head, self.version = self._load(head), last, head, length
        return moved_on

    def _read(self, number: int) -> Entry | None:
        """None if it is damaged."""
        try:
            entry = Entry.read(self.journal.read(number))
            undone = None if entry.undone is None else entry.undone - 1
            earlier = (entry.parent, entry.back, entry.asides_from, undone)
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
                    lines=[remark("Damaged", lost)],
                )
        raise StorageError(f"Entry {number} of this fight is damaged, and it cannot do without it.")

    def _load(self, entry: Entry) -> Live:
        try:
            if entry.setup_at not in self._setups:
                if (setup := self.entry(entry.setup_at).setup) is None:
                    raise LookupError("no setup")
                own = setup_from(setup)
                self._setups = {entry.setup_at: replace(own, title=self._title or own.title)}
            if entry.snapshot is None:
                raise LookupError("no snapshot")
            return Live(self._setups[entry.setup_at], entry.snapshot, self.autopilot)
        except (LookupError, ValueError, TypeError, AttributeError) as error:
            raise StorageError(f"This fight's saved state is damaged: {error!r}") from error

    @cached_property
    def first_rulings(self) -> Mapping[str, Any]:
        """The rulings as the fight began. Empty if that part of the record is damaged."""
        first = self._sound_entry(0)
        return first.setup.rulings if first and first.setup else {}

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
    def revisable(self) -> int:
        """The entry whose asides can be answered: the last, or the last before secret ones."""
        return self.last.head if self.head.asides_from is None else self.head.asides_from

    def _passed(self, number: int) -> list[Passed]:
        entry = self.head if number == self.last.head else self.entry(number)
        return [Passed(*passed) for passed in entry.passed]

    @property
    def asides(self) -> list[Passed]:
        """What was passed over and can still be answered: the latest of each kind."""
        passed = self._passed(self.revisable)
        return list({(p.who, p.name): p for p in passed if p.options}.values())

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


def remark(kind: str, text: str) -> Line:
    """A word for the GM that is no event."""
    return Line(kind, text, "")
