"""Winning chances for a screen, which asks again and again, and never waits for them."""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import BrokenExecutor, Executor
from contextlib import suppress
from time import monotonic
from typing import Any

from fracas.analysis.simulation.workers import WorkerPool, end_processes
from fracas.analysis.winning import WinningChances, winning_chances
from fracas.api.fight import Fight
from fracas.api.trials import candidate_from, race_from
from fracas.api.workers import forecast_pool
from fracas.errors import FracasError, IllegalError

#: A screen that is left open stops working after so many in all, or for any one choice.
_FIGHTS, _FIGHTS_EACH = 50_000, 5000
#: One seed for all, so that a figure moves only when the fight does.
_SEED = 1
#: Quick stages are taken together, so that a page asks only about twice a second.
_SECONDS = 0.4

Work = Callable[[Executor, threading.Event], WinningChances]


class Sharpening:
    """The chances at one moment of a fight, which can go on while they are worked out."""

    def __init__(self, fight: Fight, actor: str | None) -> None:
        self._race = race_from(fight._session.live, actor, _FIGHTS, _SEED)
        self._race.most_each = _FIGHTS_EACH
        self.version = fight.version
        #: Of two with the same, the older can go on in the place of the newer.
        self.moment = self.version, self._race.decision.id
        self._one_at_a_time = threading.Lock()

    def work(self, fight: Fight, also: str | Mapping[str, Any] | None = None) -> Work:
        """Each call of the result plays on a little. It has no more need of the `fight`."""
        race = self._race
        extra = None if also is None else candidate_from(fight._session.live, also, race)

        def sharpen(executor: Executor, stop: threading.Event) -> WinningChances:
            with self._one_at_a_time, WorkerPool(_FIGHTS, executor=executor, stop=stop) as workers:
                race.also, until = extra, monotonic() + _SECONDS
                while not (race.settled or stop.is_set()):
                    race.advance(workers)
                    if monotonic() >= until:
                        break
                return winning_chances(race, self.version)

        return sharpen


class Watch:
    """Sharpens them in a thread, for a terminal. `close` ends its processes."""

    def __init__(self) -> None:
        self.found: WinningChances | None = None
        self.refusal = ""
        self._executor: Executor | None = None
        self._sharpening: Sharpening | None = None
        self._wanted: Work | None = None
        self._stop = threading.Event()

    def want(self, fight: Fight, actor: str | None = None, also: str | None = None) -> None:
        """For the next `start`. What was played for the same moment is kept."""
        new = Sharpening(fight, actor)
        if self._sharpening is None or self._sharpening.moment != new.moment:
            self._sharpening = new
        self._wanted = self._sharpening.work(fight, also)

    def want_any(self, fight: Fight) -> None:
        """Those of the open choice, if there is one and nothing else is wanted."""
        with suppress(IllegalError):
            if self._wanted is None:
                self.want(fight)

    def start(self, changed: Callable[[], object]) -> bool:
        """False if nothing is wanted."""
        work, self._wanted = self._wanted, None
        self.found, self.refusal, self._stop = None, "", threading.Event()
        if work is not None:
            self._executor = self._executor or forecast_pool()
            given = (work, self._executor, self._stop, changed)
            threading.Thread(target=self._follow, args=given, daemon=True).start()
        return work is not None

    def _follow(
        self, work: Work, executor: Executor, stop: threading.Event, changed: Callable[[], object]
    ) -> None:
        found, refusal = None, ""
        while not (refusal or (found and found.settled)):
            try:
                found = work(executor, stop)
            except FracasError as error:
                refusal = str(error)
            except BrokenExecutor:
                self._executor, refusal = None, "They could not be worked out. Ask again."
            except RuntimeError:
                if not stop.is_set():  # A closed executor takes no more work.
                    raise
            if stop.is_set():
                return
            self.found, self.refusal = found, refusal
            changed()

    def stop(self) -> None:
        self._stop.set()

    def close(self) -> None:
        self.stop()
        if (executor := self._executor) is not None:
            end_processes(executor)
            executor.shutdown(cancel_futures=True)
