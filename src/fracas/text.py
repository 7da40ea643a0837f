"""Comparing and showing what people type."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fractions import Fraction

# Control characters, line separators, lone surrogates and the marks that reverse text.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]",
)
#: Where some spreadsheet starts a cell, and what it then takes for a formula. Apostrophes may stand
#: between, so that one which is the user's own can be told from the mark.
_CELL_START = r"(?:^|(?<=[,;\t\n]))"
_FORMULA = r"(?=(?:['\"]|[^\S\t\n])*+[-=+@\t\uff0d\uff1d\uff0b\uff20])"
_UNMARKED = re.compile(_CELL_START + _FORMULA)
_MARK = re.compile(f"{_CELL_START}'{_FORMULA}")
_QUOTES = str.maketrans("‘’“”", "''\"\"")
_FULL_WIDTH = {ord(sign) + 0xFEE0: sign for sign in "0123456789+-=*/:,.%!?_<>()"}


def half_width(text: str) -> str:
    """With the digits and signs of a full-width keyboard as plain ones."""
    return text.translate(_FULL_WIDTH)


def tidy(text: str) -> str:
    """Trim, and make each run of white space one plain space."""
    return " ".join(text.split())


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which two names are the same name."""
    return tidy(unicodedata.normalize("NFKC", text).translate(_QUOTES)).casefold()


def unaccented(text: str) -> str:
    """Folded, and with `ë` as `e`."""
    return "".join(
        c for c in unicodedata.normalize("NFD", fold(text)) if not unicodedata.combining(c)
    )


@lru_cache(maxsize=4096)
def keyword(text: str) -> str:
    """The form in which `Path Die`, `path-die` and `path_die` are one key, in either spelling."""
    word = re.sub(r"(?<=\w)[ \-\u2010-\u2013](?=\w)", "_", fold(text))
    return word.replace("armour", "armor").replace("defence", "defense")


def slug(title: str) -> str:
    """`The ogre's larder` as `the-ogres-larder`."""
    return "-".join(re.findall(r"\w+", fold(title).replace("'", "")))


def printable(text: str) -> str:
    """Spell out any character that would drive a terminal instead of being shown."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def inert(cell: object) -> object:
    """An apostrophe before whatever a spreadsheet would run, wherever it splits the line.

    A carriage return, which can also start a formula or a row, is spelt out.
    """
    return _UNMARKED.sub("'", printable(cell)) if isinstance(cell, str) else cell


def without_marks(text: str) -> str:
    """The text that `inert` was given."""
    return _MARK.sub("", text) if "'" in text else text


def quote(text: object, limit: int = 60) -> str:
    """Someone's words, fit to stand in a message."""
    shown = printable(str(text)).replace("\n", " ")
    return f"'{shown[:limit]}…'" if len(shown) > limit else f"'{shown}'"


def listed(words: Iterable[object], joint: str = "and") -> str:
    """`a, b and c`."""
    *first, last = [str(word) for word in words] or ["none"]
    return f"{', '.join(first)} {joint} {last}" if first else last


def counted(number: int, one: str, many: str = "") -> str:
    """`1 die`, `3 dice`."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def with_article(noun: str) -> str:
    """`a rest`, `an evening`."""
    return f"an {noun}" if noun.startswith(("a", "e", "i", "o")) else f"a {noun}"


def plurals(word: str) -> tuple[str, ...]:
    """What several of it might be called."""
    stem = word[:-1]
    return f"{word}s", f"{word}es", f"{stem}ies", f"{stem}ves", word.removesuffix("man") + "men"


def plain(value: object) -> str:
    """A value as a file would give it."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {plain(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(plain, value)) + "]"
    return str(value).lower() if isinstance(value, bool | None) else str(value)


def share(chance: "Fraction | float", digits: int = 1) -> str:
    """As a percentage. Never 0% or 100% unless it is so, which a float could not always tell."""
    steps = 100 * 10**digits
    if 0 < chance * steps * 2 < 1:
        return f"<{1 / steps:.{digits}%}"
    if 0 < (1 - chance) * steps * 2 <= 1:
        return f">{1 - 1 / steps:.{digits}%}"
    return f"{float(chance):.{digits}%}"


def assumed(tactics: str, rulings: Mapping[str, object], chosen: Mapping[str, str]) -> list[str]:
    answers = "".join(f", {name}={option}" for name, option in chosen.items())
    ruled = ", ".join(f"{name}={plain(value)}" for name, value in rulings.items())
    return [f"Tactics: {tactics}{answers}.", f"Rulings: {ruled or 'none'}."]


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known word that `word` is most likely a slip for."""
    import difflib

    folded = {fold(option): option for option in known}
    close = difflib.get_close_matches(fold(word)[:200], folded, n=1, cutoff=cutoff)
    return folded[close[0]] if close else None


def _alike(a: str, b: str) -> int:
    """How many letters two words start with alike."""
    pairs = enumerate(zip(a, b, strict=False))
    return next((at for at, (x, y) in pairs if x != y), min(len(a), len(b)))


def _differences(a: str, b: str) -> tuple[int, str, str]:
    """Where two words first differ, and what each has from there up to their like end."""
    start = _alike(a, b)
    end = _alike(a[start:][::-1], b[start:][::-1])
    return start, a[start : len(a) - end], b[start : len(b) - end]


def one_key_apart(a: str, b: str) -> bool:
    """Whether one letter is added, left out or changed, or two neighbors are swapped."""
    _, x, y = _differences(a, b)
    return max(len(x), len(y)) == 1 or (len(x) == 2 and x == y[::-1])


@lru_cache(maxsize=4096)
def _parts(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\d+|[^\d\s_.#\-\u2010-\u2014]+", unaccented(name).replace("'", "")))


def is_slip(a: str, b: str) -> bool:
    """Whether two names differ only as a typing mistake does.

    Numbers, first letters and one letter of a short word are how real names differ, so none of
    these is a slip: `Room 1` and `Room 2`, `ridge` and `bridge`, `ford` and `fort`.
    """
    ours, theirs = _parts(a), _parts(b)
    if "".join(ours) == "".join(theirs):
        same_numbers = [*filter(str.isdigit, ours)] == [*filter(str.isdigit, theirs)]
        return same_numbers and fold(a) != fold(b)
    pairs = [pair for pair in zip(ours, theirs, strict=False) if pair[0] != pair[1]]
    if len(ours) != len(theirs) or len(pairs) != 1:
        return False
    short, long = sorted(pairs[0], key=len)
    if (
        len(short) < 3
        or re.fullmatch(r"\d+|[ivx]+", short + long)
        or not one_key_apart(short, long)
    ):
        return False
    start, lacks, extra = _differences(short, long)
    swapped = len(extra) == 2
    doubled = not lacks and long[:start].endswith(extra)
    if swapped or doubled or long == short + "s":
        return True
    return start > 0 and len(long) >= (6 if lacks else 5)


def slips(words: Iterable[str], known: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each word that is not known but is a slip for one that is, with that one."""
    options = sorted(set(known))
    for word in (word for word in words if word not in options):
        if guess := next((option for option in options if is_slip(word, option)), None):
            yield word, guess


def likenesses(words: Iterable[str], known: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each word that is no slip, yet is like a known one or holds it, with that one."""
    options = sorted(set(known))
    for word in (word for word in words if word not in options):
        inside = next((part for part in word.split(" ") if part in options), None)
        if (guess := inside or nearest(word, options, cutoff=0.74)) and not is_slip(word, guess):
            yield word, guess


def suggest(word: str, known: Iterable[str]) -> str:
    """A "did you mean" sentence, or else the choices."""
    options = list(dict.fromkeys(known))
    if guess := nearest(word, options):
        return f"Did you mean {quote(guess)}?"
    if not options:
        return "There is none to choose from."
    shown = options if len(options) <= 20 else [*options[:20], "others"]
    return f"Choose from {listed(shown, 'or')}."
