"""Reading an Action as players say it: one or more Approaches, then a Type."""

from typing import NamedTuple

from fracas.errors import MalformedError
from fracas.rulesets.greytavern.sheet import APPROACHES, ENERGIES, TYPES, Sheet
from fracas.text import fold, listed, quote, suggest

_TYPE_WORDS = {kind: kind for kind in TYPES} | {"infiltration": "infiltrate"}


class String(NamedTuple):
    approaches: tuple[str, ...]
    type: str

    def __str__(self) -> str:
        return " ".join((*self.approaches, self.type))


def _meant(word: str) -> str:
    """An Approach, Energy or Type, from three letters or more of it."""
    word = fold(word).rstrip(",")
    known = {name: name for name in (*APPROACHES, *ENERGIES)} | _TYPE_WORDS
    return next((known[name] for name in known if len(word) > 2 and name.startswith(word)), word)


def starts_string(word: str) -> bool:
    return _meant(word) in (*APPROACHES, *ENERGIES, *TYPES)


def read_string(sheet: Sheet, words: list[str]) -> tuple[String, int]:
    """The String that the words start with, and how many of them it takes."""
    approaches: list[str] = []
    kinds = set()
    for count, word in enumerate(map(_meant, words), 1):
        if word in ENERGIES:
            raise MalformedError(
                f"{word.title()} is an Energy, not an Approach. "
                f"The Approaches are {listed(APPROACHES)}."
            )
        if word in APPROACHES:
            approaches.append(word)
            continue
        if word not in TYPES:
            mend = suggest(word, (*APPROACHES, *TYPES))
            raise MalformedError(f"{quote(words[count - 1])} is no Approach or Type. {mend}")
        if not approaches:
            raise MalformedError(f"An Approach comes before the Type, as in `cutting {word}`.")
        kinds.add(word)
        if len(kinds) > 1:
            raise MalformedError("All the Approaches of a String go with one Type.")
        # The Type may be said after each Approach, as the page does.
        later = words[count : count + 2]
        if any(fold(w).rstrip(",") in _TYPE_WORDS for w in later) and starts_string(later[0]):
            continue
        if len(approaches) > sheet.longest_string:
            raise MalformedError(
                f"That String has {len(approaches)} Approaches, and the most is the lower of "
                f"Society ({sheet.society}) and Station ({sheet.station})."
            )
        return String(tuple(approaches), word), count
    raise MalformedError(f"A String ends in its Type: {listed(TYPES, 'or')}.")


def whole_string(sheet: Sheet, text: str) -> String:
    words = text.split()
    string, count = read_string(sheet, words)
    if count < len(words):
        raise MalformedError(f"A String ends with its one Type, but {quote(words[count])} follows.")
    return string
