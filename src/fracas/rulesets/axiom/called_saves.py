"""A Save that the GM calls for, against a trap, a fall or anything else that is not a power's."""

from collections.abc import Mapping
from functools import cache
from types import MappingProxyType

from fracas.engine.actions import Action, Move, Setting, number_of, word_of
from fracas.engine.table import Table
from fracas.rulesets.axiom.events import Withstood
from fracas.rulesets.axiom.parts import Character, catalog_of
from fracas.rulesets.axiom.pools import roll_save, save_pool
from fracas.rulesets.axiom.power_roll import ANY_ROLL, as_the_gm_says
from fracas.rulesets.axiom.sheet import ATTRIBUTES, CATEGORIES
from fracas.rulesets.axiom.vocabulary import DANGERS, dangers
from fracas.text import fold, quote, slips


def _against(move: Move) -> list[str]:
    return [word for word in map(fold, word_of(move, "against").split(",")) if word]


def _danger(who: Character, words: list[str]) -> tuple[str, ...]:
    """A tradition is of its category, and both are powers."""
    traditions, more = catalog_of(who).traditions, []
    for word in words:
        if word in traditions:
            more += ["power", traditions[word].category or ""]
        elif word in CATEGORIES:
            more.append("power")
    return (", ".join(words) or "the danger", *words, *more)


@cache
def _settings(usual: int) -> Mapping[str, Setting]:
    return MappingProxyType(
        {
            "threshold": Setting(f"what it needs; {usual} if not given", low=1, high=30, main=True),
            "against": Setting(
                "the kind of danger; or several, with commas", DANGERS, text=True, main=True
            ),
            "extra": ANY_ROLL["extra"],
            "edge": ANY_ROLL["edge"],
        }
    )


class CalledSave(Action):
    off_turn = True
    gm = True

    def __init__(self, attribute: str, usual: int) -> None:
        super().__init__(f"save {attribute}")
        self.attribute = attribute
        self.usual = usual
        self.settings = _settings(usual)
        self.about = "a Save that the GM calls for, at any time"

    def objection(self, move: Move) -> str | None:
        for word, guess in slips(
            _against(move), dangers(move.actor.state) if move.settings else ()
        ):
            return f"no Save is against {quote(word)}, which may be a slip for {quote(guess)}"
        return None

    def explain(self, move: Move) -> str:
        return f"Threshold {number_of(move, 'threshold') or self.usual}."

    def perform(self, table: Table, move: Move) -> None:
        who = move.actor
        pool = save_pool(table, who, self.attribute)
        as_the_gm_says(pool, move)
        needed = number_of(move, "threshold") or self.usual
        if roll_save(pool, self.attribute, needed, _danger(who, _against(move))):
            table.tell(Withstood(who))


def read_save(words: list[str]) -> tuple[str, int] | None:
    """`body save` is `save body`."""
    if len(words) > 1 and fold(words[0]) in ATTRIBUTES and fold(words[1]) == "save":
        return f"save {fold(words[0])}", 2
    return None
