"""The foes that come with each game, and the GM's own beside them."""

import re
from copy import deepcopy
from dataclasses import replace

from fracas import rulesets
from fracas.api.kept import shelves
from fracas.engine.models.foes import Foe as Foe
from fracas.files.bestiaries import foe_of, shipped_foes
from fracas.text import unaccented

_RANKS = re.compile(r"(?<!\S)(?:ranks? ?)?([0-9]{1,3})(?: ?(?:-|–|\.\.|to) ?([0-9]{1,3}))?(?!\S)")


def foes(ruleset: str) -> list[Foe]:
    """Those that come with the game. An encounter gets them by `include: bestiary`."""
    return deepcopy(list(shipped_foes(rulesets.find(ruleset))))


def bestiary(ruleset: str, words: str = "") -> list[Foe]:
    """The GM's kept foes, and then those that come with the game.

    With `words`, those that match them all: a rank (`3`, `rank 3-5`), a role, or the start of a
    word in the name or the notes.
    """
    kept = [replace(foe_of(sheet), kept=True) for sheet in shelves.sheets(ruleset, "bestiary")]
    found = [*deepcopy(kept), *foes(ruleset)]
    roles, words = {unaccented(foe.role) for foe in found}, unaccented(words)
    spans = (sorted((int(low), int(high or low))) for low, high in _RANKS.findall(words))
    if ranks := {rank for low, high in spans for rank in range(low, high + 1)}:
        found = [foe for foe in found if foe.rank in ranks or unaccented(foe.name) == words]
    for word in re.findall(r"[^\s,]+", _RANKS.sub("", words)):
        # Notes may speak of another's role: "it hides behind a brute".
        found = [foe for foe in found if _has(word, foe, notes=word not in roles)]
    return found


def _has(word: str, foe: Foe, *, notes: bool) -> bool:
    text = unaccented(f"{foe.name} {foe.role} {foe.about * notes} {'rank' * bool(foe.rank)}")
    # A script with no spaces has no starts of words.
    return bool(re.search(rf"(?<![a-z]){re.escape(word)}", text))
