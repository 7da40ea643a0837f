"""The record of a fight: one entry for each input, undo and redo, and nothing ever rewritten."""

import json
from dataclasses import dataclass, field
from typing import Any, Protocol

from fracas.play.record.snapshots import Data


@dataclass(frozen=True)
class Entry:
    """Entries are numbered from 0, and refer to each other by number.

    Every entry says where things then stand. That of an undo or a redo says nothing else.
    """

    #: What was typed.
    typed: str
    #: The entry whose snapshot is now the fight.
    head: int
    #: The latest undo that can still be redone.
    undone: int | None = None
    #: The command that ran, and the same as it was understood.
    line: str = ""
    label: str = ""
    overruling: bool = False
    #: The entry that it ran from, and whose log it continues.
    parent: int | None = None
    #: Where an undo leads. It is the parent, unless this is a revision of another entry.
    back: int | None = None
    #: The entry that holds the sheets and rulings in force, and those, if it is this one.
    setup_at: int = 0
    setup: Data | None = None
    snapshot: Data = field(default_factory=dict)
    lines: list[Data] = field(default_factory=list)
    #: Its rolls and asides, and those among them that were revised.
    passed: list[Any] = field(default_factory=list)
    forced: dict[str, str] = field(default_factory=dict)

    def text(self) -> str:
        return json.dumps(vars(self), separators=(",", ":"))

    @classmethod
    def read(cls, text: str) -> "Entry":
        return cls(**json.loads(text))


class Journal(Protocol):
    """Where entries are kept, as text."""

    def __len__(self) -> int: ...

    def read(self, number: int) -> str: ...

    def append(self, number: int, text: str, summary: Data) -> None:
        """Keep an entry for good before returning. Raise StaleError if its number is taken."""


class MemoryJournal:
    """For a fight that is not saved."""

    def __init__(self) -> None:
        self.texts: list[str] = []

    def __len__(self) -> int:
        return len(self.texts)

    def read(self, number: int) -> str:
        return self.texts[number]

    def append(self, number: int, text: str, summary: Data) -> None:
        self.texts.append(text)
