"""Reading real dice, as someone types them."""

import re
from typing import Any

from fracas.dice.rolls import Roll
from fracas.errors import MalformedError
from fracas.text import counted, quote

_TOTAL = re.compile(r"(=|total)?\s*([-+]?[0-9]{1,9})", re.IGNORECASE)


def looks_like_dice(text: str) -> bool:
    return not text or text[0] in "0123456789_=-+[" or bool(_TOTAL.fullmatch(text))


def _faces_run_together(roll: Roll[Any], digits: str) -> bool:
    """`66231` for five dice: a digit for each, and too large to be even a mistyped total."""
    most = sum(roll.dice) + abs(roll.expression.modifier)
    fits = len(digits) == len(roll.dice) > 2 and max(roll.dice) < 10
    return fits and digits.isdigit() and int(digits) > most


def read_typed(roll: Roll[Any], text: str) -> int | list[int | None]:
    """A total, or a face for each die, with None for those left to be rolled.

    One number is the total if there are several dice; `=N` always is.
    """
    single = _TOTAL.fullmatch(text.strip().replace("−", "-"))
    if single and not single[1] and _faces_run_together(roll, single[2]):
        single, text = None, " ".join(text.strip())
    if single and (single[1] or len(roll.dice) > 1):
        roll.from_total(int(single[2]))
        return int(single[2])
    words = re.findall(r"_|[^\s,;+_\[\]]+", text)
    if len(words) > len(roll.dice):
        raise MalformedError(
            f"That is {counted(len(words), 'face')}, and {roll} is "
            f"{counted(len(roll.dice), 'die', 'dice')}."
        )
    faces: list[int | None] = [None] * len(roll.dice)
    for index, word in enumerate(words):
        sides = roll.dice[index]
        if word == "_":
            continue
        if not re.fullmatch(r"[0-9]{1,9}", word) or not 1 <= int(word) <= sides:
            mend = " For a total, put = before it." if single and roll.shortcut else ""
            raise MalformedError(
                f"Die {index + 1} is a d{sides}, which cannot show {quote(word)}.{mend}"
            )
        faces[index] = int(word)
    return faces
