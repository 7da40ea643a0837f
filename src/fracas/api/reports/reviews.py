"""A review as text: its chart, and its section of the GM's notes."""

import re
from collections import defaultdict
from collections.abc import Iterator

from fracas.analysis.review.results import Review
from fracas.analysis.review.summing import percent
from fracas.errors import MalformedError
from fracas.play.record.markdown import escaped, table
from fracas.text import keyword, printable

NO_TURNING_POINT = "No one turn moved the chance by enough to tell."
_WIDTH = 25


def check_edition(format: str, players: bool | None) -> None:
    if players or keyword(format) != "markdown":
        raise MalformedError(
            "A review goes only into the GM's notes in Markdown. Ask for those, or for no review."
        )


def caption(review: Review) -> str:
    return f"The chance that {review.party} wins, after each turn"


def chart(review: Review, marks: str = "█·") -> Iterator[str]:
    """A bar for each turn. Names come last, so that no wide letter can bend it."""
    points = defaultdict(list)
    for number, point in enumerate(review.turning_points, 1):
        points[point.turn].append(f"({number})")
    rows, last = [("Start", review.opening, "")], 0
    for index, turn in enumerate(review.turns):
        head = f"{review.round_word} {turn.round}" if turn.round != last else ""
        rows.append((head, turn.chance, " ".join([turn.who, *points[index]])))
        last = turn.round
    width = max(len(head) for head, _, _ in rows)
    for head, chance, words in rows:
        bar = (marks[0] * round(chance.rate * _WIDTH)).ljust(_WIDTH, marks[1])
        yield printable(f"{head:{width}}  {bar} {percent(chance):>4}  {words}").rstrip()


def markdown(review: Review) -> str:
    drawn = "\n".join(chart(review))
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", drawn))])
    shares = ((own.label, own.text) for own in review.shares.values())
    points = (f"{n}. {escaped(own.text)}" for n, own in enumerate(review.turning_points, 1))
    parts = (
        "## Review",
        escaped(review.verdict),
        table(("What moved the chance", "By"), shares),
        "### Turning points",
        "\n".join(points) or NO_TURNING_POINT,
        f"### {escaped(caption(review))}",
        f"{fence}text\n{drawn}\n{fence}",
        escaped(" ".join(review.notes)),
    )
    return "\n\n".join(parts) + "\n"
