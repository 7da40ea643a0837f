"""The review of a fight."""

import sys

from fracas import Review
from fracas.api.reports.reviews import NO_TURNING_POINT, caption, chart
from fracas.cli.show.output import footnotes, grid, say, styled


def show_review(review: Review) -> None:
    """The chart comes first, since a long one would push the words off the screen."""
    say(caption(review), "bold")
    plain = "utf" not in (sys.stdout.encoding or "").lower()
    for line in chart(review, "#.") if plain else chart(review):
        say(f"  {line}")
    say()
    say("Turning points" if review.turning_points else NO_TURNING_POINT, "bold")
    grid([f"({n})", point.text] for n, point in enumerate(review.turning_points, 1))
    say()
    say(review.verdict, "bold")
    grid([styled(share.label, "bold"), share.text] for share in review.shares.values())
    footnotes(review.notes)
