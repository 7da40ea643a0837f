"""The record of a fight: one entry for each input, undo and redo, and nothing ever rewritten."""

# ruff: noqa: RUF012 (pydantic copies a default)

import json
from collections.abc import Sequence
from typing import Protocol

from fracas.play.record.snapshots import Count, Data, SavedModel, SavedSetup, SavedState
from fracas.play.record.upgrades import FORMAT, upgraded
from fracas.play.telling.narration import Line
from fracas.play.telling.outcome import Outcome


class Snapshot(SavedModel):
    """All that a `Live` keeps from one input to the next. Its attributes are described there."""

    state: SavedState
    seed: int
    habits: dict[str, dict[str, str]] = {}
    thrown: dict[str, Count] = {}
    for_now: dict[str, tuple[str, Count | None]] = {}
    outcome: Outcome | None = None
    aliases: dict[str, str] = {}
    alias_ids: dict[str, str] = {}
    sides_seen: list[str] = []
    cut_down: list[str] = []
    between: bool = False
    absent: list[Count] = []


class Entry(SavedModel):
    """Entries are numbered from 0, and refer to each other by number.

    Every entry says where things then stand. That of an undo or a redo says nothing else.
    """

    format: int = FORMAT
    #: The entry whose snapshot is now the fight.
    head: Count
    #: The latest undo that can still be redone.
    undone: Count | None = None
    #: The command that ran, as data, and what an undo calls it.
    command: Data | None = None
    label: str = ""
    #: The entry that it ran from, and whose log it continues.
    parent: Count | None = None
    #: Where an undo leads. It is the parent, unless this is a revision of another entry.
    back: Count | None = None
    #: The entry that holds the sheets and rulings in force, and those, if it is this one.
    setup_at: Count = 0
    setup: SavedSetup | None = None
    snapshot: Snapshot | None = None
    #: In the first entry, the state before initiative, from which a review plays it again.
    opening: SavedState | None = None
    lines: list[Line] = []
    #: Its rolls and asides, each a `Passed`, and those among them that were revised.
    passed: list[tuple[str, Count | None, str, tuple[str, ...]]] = []
    forced: dict[str, str] = {}
    #: If it was secret, the earlier entry whose asides can still be answered.
    asides_from: Count | None = None
    #: Whether it is undone with the next, as part of one action. An action that the tactics take
    #: counts from its first question.
    half_done: bool = False

    def text(self) -> str:
        text = json.dumps(self.model_dump(), ensure_ascii=False, separators=(",", ":"))
        # A title that was taken from a file's name can hold what is no character.
        return text.encode(errors="replace").decode()

    @classmethod
    def read(cls, text: str) -> "Entry":
        """From any format up to today's. Raises ValueError if it is damaged."""
        return cls.model_validate(upgraded(json.loads(text)))


class Journal(Protocol):
    """Where entries are kept, as text."""

    #: If it is not empty, it takes the place of the title that the entries have.
    title: str

    def __len__(self) -> int: ...

    def read(self, number: int) -> str: ...

    def write(self, first: int, texts: Sequence[str], summary: Data) -> None:
        """Keep them all for good before returning. Raise StaleError if a number is taken."""


class MemoryJournal:
    """For a fight that is not saved."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.title = ""

    def __len__(self) -> int:
        return len(self.texts)

    def read(self, number: int) -> str:
        return self.texts[number]

    def write(self, first: int, texts: Sequence[str], summary: Data) -> None:
        self.texts += texts
