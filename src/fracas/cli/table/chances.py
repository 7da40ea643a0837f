"""Winning chances in the terminal. At a prompt they stand above it, and sharpen while one types."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import TYPE_CHECKING

from fracas import Fight, IllegalError, WeighedChoice, WinningChances
from fracas.api.viewpoints import Viewpoint
from fracas.api.winning import Watch
from fracas.cli.show.output import grid, held, say, styled
from fracas.text import listed

if TYPE_CHECKING:
    from prompt_toolkit import Application

_MOST_RANKS = 8
_MOST_NAMED = 5


def _any_of(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed(names if more < 2 else [*names[:_MOST_NAMED], f"{more} more"], "or")


def _in_words(choices: Sequence[WeighedChoice], who: str) -> str:
    """Each action is named once, and those with the same targets together."""
    aims: dict[tuple[str, bool], list[str]] = {}
    for choice in choices:
        line = choice.line.removeprefix(f"{who}: ")
        action = choice.command.get("action", line)
        aim = line.removeprefix(action).strip()
        own = [f"({aim})" if ", " in aim else aim, *(other.name for other in choice.alike)]
        aims.setdefault((action, bool(aim)), []).extend(own)
    actions: dict[str, list[str]] = {}
    for (action, aimed), own in aims.items():
        actions.setdefault(_any_of(own) if aimed else "", []).append(action)
    return "; ".join(
        f"{_any_of(own)}{':' * bool(aim and own[1:])} {aim}".strip() for aim, own in actions.items()
    )


def show_chances(found: WinningChances) -> None:
    ranks = [list(own) for _, own in groupby(found.choices, lambda choice: choice.rank)]
    rows = []
    for number, rank in enumerate(ranks):
        if number < _MOST_RANKS or any(choice.asked for choice in rank):
            # The one that was asked about stands first, so that it is never among the "more".
            rank.sort(key=lambda choice: not choice.asked)
            best = number == 0 and len(ranks) > 1
            cells = ("best" * best, rank[0].figure, _in_words(rank, found.who))
            rows.append([styled(cell, "bold green" * best) for cell in cells])
    if len(rows) < len(ranks):
        rows.append([styled(cell, "dim") for cell in ("", "", "All other choices do worse.")])
    grid(rows, right=(1,))
    say(f"  {found.note}", "dim")


def _actor_and_action(point: Viewpoint, rest: str) -> tuple[str | None, str | None]:
    actor, action = point.split_actor(rest)
    return actor, action or None


def at_once(point: Viewpoint, rest: str) -> WinningChances:
    """With no prompt to stand above, they are worked out to the end."""
    assert point.gm is not None
    if rest.casefold() in ("on", "off"):
        raise IllegalError(f"`chances {rest}` needs a prompt. Give `chances` at each choice.")
    actor, also = _actor_and_action(point, rest)
    return point.gm.chances(actor=actor, also=also, seed=1, jobs=None)


class LiveChances:
    """What is worked out while the prompt is open. It stops as soon as a line is entered."""

    def __init__(self, point: Viewpoint, fight: Fight) -> None:
        self.point, self.fight, self.watch = point, fight, Watch()
        #: Whether they are wanted at every choice, and not only once.
        self.always = False

    def ask(self, rest: str) -> None:
        if rest.casefold() in ("on", "off"):
            self.always = rest.casefold() == "on"
            say("They are shown at every choice." if self.always else "They are off.", "dim")
        else:
            self.watch.want(self.fight, *_actor_and_action(self.point, rest))

    @contextmanager
    def shown(self, prompt: "Application[str]") -> Iterator[Callable[[], str]]:
        """Gives the text to stand above the prompt."""
        if self.always:
            self.watch.want_any(self.fight)
        wanted = self.watch.start(prompt.invalidate)
        try:
            yield (lambda: held(lambda: self._show(last=prompt.is_done))) if wanted else str
        finally:
            self.watch.stop()

    def _show(self, *, last: bool) -> None:
        """What is shown `last` stays on the screen."""
        found, refusal = self.watch.found, self.watch.refusal
        if refusal:
            say(refusal, "yellow")
        elif found and found.choices:
            show_chances(found)
        elif not last:
            say("Working out the winning chances. You can type meanwhile.", "dim")
