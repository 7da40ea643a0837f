"""A review beside a server, where the fight goes on while it is worked out."""

from concurrent.futures import Executor
from threading import Event

from fracas.analysis.review.results import Review
from fracas.analysis.simulation.workers import WorkerPool
from fracas.api.fight import REVIEW_SEED, Fight


class Reviewing:
    """Make it while the fight is held. What it works out stays with the fight."""

    def __init__(self, fight: Fight, fights: int | None = None) -> None:
        self._reviewer = fight._reviewer(fights, REVIEW_SEED)

    def done(self) -> float:
        return self._reviewer.done

    def latest(self) -> Review | None:
        """The one that was last given, even if it was stopped early."""
        return self._reviewer.latest

    def run(self, executor: Executor, stop: Event) -> Review:
        with WorkerPool(1, executor=executor, stop=stop) as workers:
            return self._reviewer.run(workers)
