"""Dice notation. The whole text is understood, or the whole is refused with the position."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, NoReturn

from fracas.errors import MalformedError
from fracas.text import printable, quote, tidy

MAX_DICE = 1000
MAX_SIDES = 10_000
MAX_NUMBER = 1_000_000
MAX_LENGTH = 200

_SIGNS = {"+": 1, "-": -1, "−": -1, "–": -1}
_NUMBER = re.compile(r"[0-9]+")
_DIE = re.compile(r"([0-9]*)[dw]([0-9]+|%)?", re.IGNORECASE)
_KEEP = re.compile(r"\s*k([hl])(?![a-z])([0-9]*)", re.IGNORECASE)
_AT_LEAST = re.compile(r"\s*(?:>=|≥)\s*([0-9]*)")
# Words that look like more arithmetic must not be swallowed as a label.
_NOT_A_LABEL = re.compile(
    r"[+*/×<>=!−]\s*[0-9]|(?<![^\W\d_])[-–]\s*[0-9]|\b[0-9]*[dw][0-9%]"
    r"|^(?:x|k[hl]?|d[hl]?|w|r[ro]?|e|min?|max?|plus|minus|times)\s*[0-9]",
    re.IGNORECASE,
)


class Term(NamedTuple):
    """Like dice. `keep` is how many count: above 0 the highest, below 0 the lowest, 0 all."""

    number: int
    sides: int
    sign: int = 1
    keep: int = 0
    at_least: int = 0

    def kept(self, faces: Sequence[int]) -> Sequence[int]:
        if not self.keep:
            return faces
        return sorted(faces, reverse=self.keep > 0)[: abs(self.keep)]

    def worth(self, face: int) -> int:
        return int(face >= self.at_least) if self.at_least else face

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.number}d{self.sides}{keep}{f'>={self.at_least}' if self.at_least else ''}"


class Expression(NamedTuple):
    """Dice, a number added to them, and what the roll is for."""

    terms: tuple[Term, ...]
    modifier: int = 0
    label: str = ""

    @property
    def dice(self) -> tuple[int, ...]:
        """The sides of each die, in the order written."""
        return tuple(term.sides for term in self.terms for _ in range(term.number))

    @property
    def plain(self) -> bool:
        """Whether every face is simply added."""
        return all(term == Term(term.number, term.sides) for term in self.terms)

    def total(self, faces: Sequence[int]) -> int:
        return self.modifier + sum(
            term.sign * term.worth(face)
            for term, own in self._split(faces)
            for face in term.kept(own)
        )

    def arithmetic(self, faces: Sequence[int]) -> str:
        """`[6 5 4 (1)] + 2`, with dropped dice in brackets."""
        shown = []
        for term, own in self._split(faces):
            kept = list(term.kept(own))
            words = []
            for face in own:
                words.append(str(face) if face in kept else f"({face})")
                if face in kept:
                    kept.remove(face)
            shown.append(f"[{' '.join(words)}]")
        return self._joined(shown)

    def _split(self, faces: Sequence[int]) -> Iterator[tuple[Term, Sequence[int]]]:
        start = 0
        for term in self.terms:
            yield term, faces[start : start + term.number]
            start += term.number

    def _joined(self, words: Sequence[str]) -> str:
        parts = [(term.sign, word) for term, word in zip(self.terms, words, strict=True)]
        if self.modifier or not parts:
            parts.append((self.modifier, str(abs(self.modifier))))
        text = " ".join(f"{'-' if sign < 0 else '+'} {word}" for sign, word in parts)
        return text[2:] if text[0] == "+" else f"-{text[2:]}"

    def __str__(self) -> str:
        """How it was read, without the label. Parsing this gives the same dice."""
        return self._joined([str(term) for term in self.terms])


def parse(text: str) -> Expression:
    """Read dice notation, or raise MalformedError with the position of the first fault."""
    return _Parser(text).expression()


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0

    def refuse(self, cause: str, at: int) -> NoReturn:
        raise MalformedError(
            f"Cannot read the dice {quote(self.text)} at position {at + 1}: {cause}."
        )

    def more(self) -> bool:
        while self.at < len(self.text) and self.text[self.at].isspace():
            self.at += 1
        return self.at < len(self.text)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def sign(self) -> int:
        sign = _SIGNS.get(self.text[self.at], 0) if self.more() else 0
        self.at += abs(sign)
        return sign

    def expression(self) -> Expression:
        if len(self.text) > MAX_LENGTH:
            self.refuse(f"it is longer than {MAX_LENGTH} characters", MAX_LENGTH)
        terms: list[Term] = []
        modifier = 0
        sign = self.sign() or 1
        while sign:
            self.more()
            start = self.at
            if die := self.take(_DIE):
                terms.append(self.term(die, sign))
                if sum(term.number for term in terms) > MAX_DICE:
                    self.refuse(f"at most {MAX_DICE:,} dice can be rolled at once", start)
            elif number := self.take(_NUMBER):
                modifier += sign * int(number[0])
                if abs(modifier) > MAX_NUMBER:
                    self.refuse(f"numbers go up to {MAX_NUMBER:,}", start)
            else:
                self.refuse("expected a number or dice, such as 3 or 2d6", start)
            sign = self.sign()
        return Expression(tuple(terms), modifier, self.label())

    def term(self, die: re.Match[str], sign: int) -> Term:
        if die[2] is None:
            self.refuse("expected the number of sides, as in d6", die.end())
        number = int(die[1] or 1)
        sides = 100 if die[2] == "%" else int(die[2])
        if not 1 <= sides <= MAX_SIDES:
            self.refuse(f"a die has from 1 to {MAX_SIDES:,} sides", die.start(2))
        keep = at_least = 0
        if kept := self.take(_KEEP):
            keep = int(kept[2] or 1)
            if not 1 <= keep <= number:
                self.refuse(f"cannot keep {keep} of {number} dice", kept.start(2))
            keep *= 1 if kept[1] in "hH" else -1
        if target := self.take(_AT_LEAST):
            at_least = int(target[1] or 0)
            if not 1 <= at_least <= sides:
                self.refuse(f"expected a face from 1 to {sides} after >=", target.start(1))
        return Term(number, sides, sign, keep, at_least)

    def label(self) -> str:
        rest = self.text[self.at :]
        if not rest:
            return ""
        if rest[0] != "#":
            if not (self.text[self.at - 1].isspace() and rest[0].isalpha()):
                self.refuse(f"expected + or - before {quote(rest)}", self.at)
            if stray := _NOT_A_LABEL.search(rest):
                self.refuse(
                    f"{quote(rest)} is neither dice nor a plain label; "
                    "put all the dice first, or start the label with #",
                    self.at + stray.start(),
                )
        return printable(tidy(rest.removeprefix("#")))
