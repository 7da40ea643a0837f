"""Finding what a typed name means. An exact name wins, then a unique start; else we ask."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

from fracas.engine.models.fields import MAX_NAME
from fracas.engine.state import Combatant, State
from fracas.engine.tracks import REMOVED
from fracas.errors import AmbiguousError, MalformedError, unknown
from fracas.text import fold, listed, nearest, plurals, quote, unaccented

_AFTER_A_NAME = re.compile(r" [-+][0-9]+$")
_SMALL_WORDS = ("the", "of", "and", "an", "on", "in")
AND = re.compile(r"(?i) ?, ?(?:and |& )?| (?:and|&) ")


class UnclearNameError(AmbiguousError):
    """One word of a line could be several things. The session spells out the whole lines."""

    def __init__(self, word: str, meanings: Sequence[str], question: str = "") -> None:
        super().__init__(question or f"{quote(word)} could be {listed(meanings, 'or')}.", meanings)
        self.word = word


class UnfinishedError(AmbiguousError):
    """A command lacks one thing. Its readings are the words that could end the line."""


@contextmanager
def spelling_out(line: str) -> Iterator[None]:
    """Turn an unclear or a missing word into the whole lines that could be meant, if any."""
    try:
        yield
    except UnfinishedError as error:
        raise AmbiguousError(
            str(error), [f"{line} {end}" for end in error.readings if line]
        ) from None
    except UnclearNameError as error:
        found = re.search(rf"(?<![^\s,:!=(]){re.escape(error.word)}(?![^\s,:).])", line)
        lines = [line[: found.start()] + n + line[found.end() :] for n in error.readings if found]
        raise AmbiguousError(str(error), lines) from None


def unquoted(text: str) -> str:
    word = fold(text)
    return word[1:-1] if len(word) > 2 and word[0] == word[-1] and word[0] in "'\"" else word


def exact(text: str, names: Iterable[str]) -> str | None:
    folded = {fold(name): name for name in names}
    return folded.get(fold(text)) or folded.get(unquoted(text))


def _pieces(text: str) -> list[str]:
    return re.findall(r"[0-9]+|[^\s0-9]+", fold(text))


def _abbreviates(text: str, name: str) -> bool:
    """`gob 2` or `g2` for `Goblin 2`. Numbers must match whole."""
    short, whole = _pieces(text), _pieces(name)
    return 1 < len(short) == len(whole) and all(
        a == b if a.isdigit() else b.startswith(a) for a, b in zip(short, whole, strict=True)
    )


def has_word(name: str, word: str) -> bool:
    """Whether this is a whole word of the name, and more than its number or letter."""
    word = unaccented(word)
    whole = re.search(rf"(?<!\w){re.escape(word)}(?!\w)", unaccented(name))
    return bool(whole) and len(word) > 1 and not word.isdigit() and word not in _SMALL_WORDS


def starting(text: str, names: Iterable[str]) -> list[str]:
    """The names that start so or have this word; failing those, with a word that starts so."""
    word, plain = unaccented(unquoted(text)), {name: unaccented(name) for name in names}
    if not word:
        return []

    def starts(name: str) -> bool:
        cuts_a_number = word[-1].isdigit() and name[len(word) :][:1].isdigit()
        return (name.startswith(word) and not cuts_a_number) or _abbreviates(word, name)

    later = [name for name, own in plain.items() if len(word) > 2 and f" {word}" in own]
    return [name for name, own in plain.items() if starts(own) or has_word(own, word)] or later


def one_of(text: str, names: Sequence[str], what: str) -> str:
    if name := exact(text, names):
        return name
    found = starting(text, names)
    if len(found) > 1:
        raise UnclearNameError(text, found)
    if not found:
        raise unknown(what, text, names)
    return found[0]


def named(state: State, text: str) -> Combatant | None:
    """The one whose whole name this is."""
    cast = {who.name: who for who in state.counted()}
    return cast.get(exact(text, cast) or "")


def combatant(state: State, text: str) -> Combatant:
    if not text.strip():
        raise MalformedError("A name is missing.")
    cast = {who.name: who for who in state.cast if who.status != REMOVED}
    tail = _AFTER_A_NAME.search(text)
    if tail and not named(state, text) and starting(text[: tail.start()], cast):
        raise MalformedError(
            f"A bare {quote(tail[0].strip())} means nothing here. `help ACTION` lists its settings."
        )
    return named(state, text) or cast[one_of(text.strip(), list(cast), "combatant called")]


def group(state: State, text: str) -> list[Combatant] | None:
    """A side, a kind in the plural (`Goblins`, `Goblin*`) or `all`: those of them on the field."""
    word = fold(text)
    if named(state, text):
        return None
    if of_them := re.fullmatch(r"(?i)all (?:of )?(?:the )?(?!all )(.+)", text):
        return group(state, of_them[1])
    if side := exact(text, state.setup.sides):
        members = list(state.sides[state.setup.sides.index(side)])
    elif word in ("all", "everyone"):
        members = state.cast
    elif word.endswith("*"):
        members = [who for who in state.cast if fold(who.name).startswith(word[:-1])]
    else:
        members = [who for who in state.cast if word in plurals(fold(who.member.kind))]
    return [who for who in members if who.present] if members else None


def comma_parts(state: State, text: str) -> list[str]:
    """Split at commas, but not at those inside a name."""
    parts, found = text.split(","), []
    while parts:
        most = max((who.name.count(",") for who in state.cast), default=0) + 1
        size = next((n for n in range(most, 1, -1) if named(state, ",".join(parts[:n]))), 1)
        found.append(",".join(parts[:size]).strip())
        parts = parts[size:]
    return list(filter(None, found))


def combatants(state: State, text: str, *, fallen: bool = True) -> list[Combatant]:
    """Names and groups between commas. Without `fallen`, a group means its standing members."""
    found: list[Combatant] = []
    for part in comma_parts(state, text):
        members = group(state, part)
        several = AND.split(part)
        if (
            members is None
            and several[1:]
            and not starting(part, [w.name for w in state.counted()])
        ):
            members = combatants(state, ",".join(several), fallen=fallen)
        elif members is None:
            who = combatant(state, part)
            if who in found:
                raise MalformedError(f"{who} is named twice.")
            members = [who]
        else:
            members = [who for who in members if fallen or who.standing]
            if not members:
                raise MalformedError(f"Nobody of {quote(part)} is left.")
        found = list(dict.fromkeys([*found, *members]))
    if not found:
        raise MalformedError("A name is missing.")
    return found


def _first_name(state: State, text: str) -> str:
    """As much of the start of a text as names someone, or a group."""
    joint = AND.search(text)
    plain = joint and not any(map(AND.search, (*map(str, state.cast), *state.setup.sides)))
    ends = re.finditer(
        r"[^ ,](?![^ ,])", text[: joint.start() if joint and plain else 2 * MAX_NAME]
    )
    heads = [text[: found.end()] for found in ends]
    whole = [head for head in heads if named(state, head) or group(state, head) is not None]
    if whole or not heads:
        return whole[-1] if whole else text
    cast = [who.name for who in state.cast if who.status != REMOVED]
    for head, longer in pairwise(heads):
        fits, word = starting(head, cast), longer[len(head) + 1 :]
        numbered = word.isdigit() and all(name[-1].isdigit() for name in fits)
        if longer == text or text[len(head)] == "," or not (numbered or starting(longer, cast)):
            return head
        if len(fits) == 1 and not (numbered or fold(word) in fold(fits[0]).split(" ")):
            question = f"Is {quote(word)} part of the name {fits[0]}?"
            raise UnclearNameError(longer, [fits[0], f"{fits[0]} {word}"], question)
    return heads[-1]


def names_then(state: State, text: str, what: str) -> tuple[list[Combatant], str]:
    """Split `NAMES REST`. After a comma or an `and` comes another name, unless one word is left."""
    parts = [_first_name(state, text)]
    rest = text[len(parts[0]) :]
    while joint := AND.match(rest):
        rest = rest[joint.end() :]
        words = (word for who in state.cast for word in who.name.split(" "))
        if " " not in rest and not nearest(rest, words, cutoff=0.75):
            break
        parts.append(_first_name(state, rest))
        rest = rest[len(parts[-1]) :]
    found = combatants(state, ",".join(parts))
    if not rest.strip():
        raise MalformedError(f"Say {what} after the name.")
    return found, rest.strip()


def place(state: State, text: str) -> int:
    """A place, or where someone stands."""
    places = state.places.names
    text = text if exact(text, places) else re.sub(r"(?i)^to ", "", text)
    if not exact(text, places) and (who := named(state, text)):
        return who.place
    if len(places) == 1 and not starting(text, places):
        raise MalformedError(
            f"There is no place {quote(text)}: everyone is in one. `place NAME` adds another."
        )
    return places.index(one_of(text, places, "place"))
