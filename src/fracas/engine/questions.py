"""Choices made during play."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

if TYPE_CHECKING:
    from fracas.engine.state import Combatant
    from fracas.engine.table import Table


@dataclass(eq=False)
class Question:
    """A choice. `options` are in order of preference; the rule says which are legal when it asks.

    An `aside` takes its first option unless someone speaks up. With `any_dice`, the rule also
    passes some faces, and any set of those is an answer, written as `5 3`.
    """

    name: str
    options: tuple[str, ...]
    asks: str
    asked_of: str
    aside: bool = False
    any_dice: bool = False
    #: Its options are made up when it is asked, as when they are names.
    open: bool = False
    #: A few words on each option that needs them, for whoever is asked.
    means: Mapping[str, str] = field(default_factory=dict)

    @property
    def for_gm(self) -> bool:
        """Whether only the GM may answer it."""
        return self.asked_of == "the GM"


@mypyc_attr(acyclic=True, free_list_len=1)
class Choice:
    """A question as it is put to `who`, or with None to the GM, with the options that are legal."""

    def __init__(
        self,
        table: Table,
        who: Combatant | None,
        question: Question,
        options: tuple[str, ...],
        among: tuple[int, ...],
    ) -> None:
        self.table = table
        self.who = who
        self.question = question
        self.options = options
        self.among = among

    def allows(self, answer: str) -> bool:
        """Whether an answer is one of the options, or a set of the faces."""
        if answer in self.options:
            return True
        faces = faces_in(answer) if self.among else ()
        return bool(faces) and not Counter(faces) - Counter(self.among)


def faces_in(answer: str) -> tuple[int, ...]:
    """The faces that an answer names, highest first; none if it is not a set of dice."""
    if not re.fullmatch(r"[0-9]{1,5}([ ,+]+[0-9]{1,5})*", answer):
        return ()
    return tuple(sorted(map(int, re.findall(r"[0-9]+", answer)), reverse=True))


def written(faces: tuple[int, ...]) -> str:
    return " ".join(map(str, faces))
