"""Tactics as people write them, as in `smart, weakest, flee 25%`."""

import re
from functools import cache
from importlib import metadata
from typing import NamedTuple

from fracas.analysis.tactics.orders import ORDER, names_of, order_of
from fracas.analysis.tactics.plans import DANGEROUS, NO_PLAN, PARTS, TeamPlan, with_part
from fracas.engine.models.base import label
from fracas.errors import MalformedError
from fracas.text import fold, keyword, listed, quote, suggest

SHIPPED = ("smart", "simple", "random")
DEFAULT = SHIPPED[0]
#: No picker offers it, since only an exact answer can play by it.
BEST = "best"
_NAMES = (*SHIPPED, BEST)
UNPLANNED = "no plan"
#: By each word of a plan, the part that it is for.
_PART_OF = {word: part for part, words in PARTS.items() for word in words}
_PLAN_WORD = re.compile(
    "|".join(rf"(?<![^\s,+]){w.replace(' ', '[ _-]')}(?![^\s,+])" for w in (*_PART_OF, UNPLANNED))
)
_FLEE = re.compile(r"\bflees?\b(?: (?:below|under|at))?[ :=]*(?:(\d{1,3}(?:\.\d{1,9})?) ?(%?))?")


class Style(NamedTuple):
    name: str = DEFAULT
    #: None leaves the plan of `smart` to be chosen by trial.
    plan: TeamPlan | None = None
    #: It flees when it has less than this percentage of its health.
    flees: int = 0

    def __str__(self) -> str:
        plan = (UNPLANNED,) if self.plan == NO_PLAN else self.plan or ()
        flees = f"flee {self.flees}%" if self.flees else ""
        return ", ".join(filter(None, (self.name, *plan, flees)))


@cache
def installed() -> dict[str, metadata.EntryPoint]:
    """Other packages' tactics."""
    points = metadata.entry_points(group="fracas.tactics")
    return {keyword(point.name): point for point in points if keyword(point.name) not in _NAMES}


def offered() -> dict[str, str]:
    """Those that a picker lists, each with a plain label. More can be written."""
    return {
        "smart": "Smart",
        f"smart, {UNPLANNED}": "Smart, but with no team plan",
        **{f"smart, {word}": f"Smart: {PARTS[part][word]}" for word, part in _PART_OF.items()},
        **{str(Style(flees=n)): f"Smart, and flees below {n}% health" for n in (25, 50)},
        "simple": "Simple: the first attack on the first enemy",
        "random": "Random",
        **{name: label(name) for name in installed()},
    }


def read_style(text: str) -> Style:
    orders = [_order(found[0]) for found in ORDER.finditer(text)]
    rest = fold(ORDER.sub(",", text))
    flees = [_percentage(text, found[1], found[2]) for found in _FLEE.finditer(rest)]
    rest = _FLEE.sub(" ", rest)
    if keyword(alone := rest.strip(" ,+")) in installed():  # Even if a plan has that name too.
        names, rest = [keyword(alone)], ""
    else:
        names = []
    words = [re.sub("[_-]", " ", word) for word in _PLAN_WORD.findall(rest)] + orders
    for phrase in re.split("[,+]", _PLAN_WORD.sub(",", rest)):
        for word in phrase.split():
            if word == "dangerous":
                words.append(DANGEROUS)
            elif word in _NAMES or keyword(word) in installed():
                names.append(keyword(word))
            else:
                known = (*_NAMES, *installed(), *_PART_OF, UNPLANNED, "target NAME", "flee 25%")
                unread = phrase[phrase.index(word) :].strip()
                raise MalformedError(
                    f"There is no tactics called {quote(unread)}. {suggest(unread, known)}"
                )
    parts = [[word for word in words if _part_of(word) in (part, "")] for part in PARTS]
    for several in (names, *parts, [f"flee {share}%" for share in flees]):
        if len(set(several)) > 1:
            raise MalformedError(f"Tactics can be only one of {listed(dict.fromkeys(several))}.")
    name = names[0] if names else DEFAULT
    if name == BEST and flees:
        raise MalformedError(f"The tactics {quote(BEST)} play to win, and never flee.")
    return Style(name, _plan(name, words) if words else None, max(flees, default=0))


def _part_of(word: str) -> str:
    """Empty for `no plan`, which is for every part."""
    return "aim" if names_of(word) else _PART_OF.get(word, "")


def _order(written: str) -> str:
    names = names_of(written)
    if (word := fold(names[0]).removeprefix("the ")) in PARTS["aim"] and '"' not in written:
        raise MalformedError(f"`target` takes a name. For {quote(written)}, write only `{word}`.")
    return order_of(names)


def _plan(name: str, words: list[str]) -> TeamPlan:
    plan = NO_PLAN
    for word in words:
        if name not in SHIPPED:
            raise MalformedError(f"The tactics {quote(name)} choose their own targets and plans.")
        if name != DEFAULT and _part_of(word) != "aim":
            raise MalformedError(f"{quote(word)} goes only with {DEFAULT}, and not with {name}.")
        if word != UNPLANNED:
            plan = with_part(plan, _part_of(word), word)
    return plan


def _percentage(text: str, number: str | None, percent: str | None) -> int:
    if number is not None and (percent or float(number) != 1):
        value = float(number) * (100 if not percent and float(number) < 1 else 1)
        if 1 <= value <= 100:
            return round(value)
    raise MalformedError(
        f"In {quote(text)}, say below what share of health to flee, from 1% to 100%: `flee 25%`."
    )


def tactics_name(text: str) -> str:
    """The tactics as Fracas spells them. Raises MalformedError for any that it does not know."""
    return str(read_style(text))
