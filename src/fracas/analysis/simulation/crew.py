"""Who plays the batches: this process, processes of our own, or the caller's executor."""

import gc
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from functools import partial
from multiprocessing import parent_process
from typing import Any, Self, TypeVar

from fracas.errors import IllegalError, MalformedError

T = TypeVar("T")
#: Called with the fights played so far and those planned, or None if that is not known.
Progress = Callable[[int, int | None], object]

MAX_FIGHTS = 100_000_000
#: Windows cannot wait for more processes.
MAX_JOBS = 61
#: Fewer fights than this do not pay for starting a process.
_FIGHTS_PER_JOB = 500
#: Batches that are out at once with an executor whose size we do not know.
_WINDOW = 512


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def serve_parent() -> None:
    """In a worker: leave Ctrl-C to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(100_000)  # Looking through the tactics' caches for cycles takes a tenth.

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def check_fights(fights: int) -> None:
    if isinstance(fights, bool) or not isinstance(fights, int) or not 1 <= fights <= MAX_FIGHTS:
        raise MalformedError(f"The number of fights runs from 1 to {MAX_FIGHTS:,}, not {fights}.")


def batches(numbers: range, combatants: int, weight: int = 1) -> Iterator[range]:
    """Each takes a small part of a second, so that progress shows and a stop is prompt."""
    size = weight * max(1, min(100, 8000 // combatants**2))
    return (numbers[start : start + size] for start in range(0, len(numbers), size))


class Crew:
    """Use it in a `with` block, which ends any processes that it started."""

    def __init__(
        self,
        planned: int,
        jobs: int | None = 1,
        executor: Executor | None = None,
        progress: Progress | None = None,
        stop: threading.Event | None = None,
    ) -> None:
        if jobs is not None and not 1 <= jobs <= MAX_JOBS:
            raise MalformedError(f"The number of jobs runs from 1 to {MAX_JOBS}, not {jobs}.")
        self.jobs = jobs or max(1, min(cores(), MAX_JOBS, planned // _FIGHTS_PER_JOB))
        self.executor, self.lent = executor, executor is not None
        self.progress, self.stop = progress, stop
        self.planned: int | None = planned
        self.played = 0
        #: Whether some fights were left unplayed.
        self.stopped = False

    def __enter__(self) -> Self:
        if self.executor is None and self.jobs > 1:
            from concurrent.futures import ProcessPoolExecutor

            self.executor = ProcessPoolExecutor(self.jobs, initializer=serve_parent)
        return self

    def __exit__(self, *_: object) -> None:
        if self.executor is not None and not self.lent:
            self.executor.shutdown(cancel_futures=True)

    def play(self, work: Callable[..., T], tasks: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        """`work(*task)` for each task, in order. A task ends with the numbers of its fights.

        After a stop, what has come back is the start of what would have, so a seed still holds.
        """
        out: deque[tuple[Callable[[], T], Future[T] | None, int]] = deque()
        window = 1 if self.executor is None else _WINDOW if self.lent else 3 * self.jobs
        waiting = iter(tasks)
        try:
            while True:
                while len(out) < window and (task := next(waiting, None)) is not None:
                    future = self.executor.submit(work, *task) if self.executor else None
                    result: Callable[[], T] = future.result if future else partial(work, *task)
                    out.append((result, future, len(task[-1])))
                if not out:
                    return
                if self.played and self.stop is not None and self.stop.is_set():
                    self.stopped = True
                    return
                result, _, fights = out.popleft()
                done = result()
                self.played += fights
                if self.progress is not None:
                    self.progress(self.played, self.planned)
                yield done
        except BrokenExecutor as error:
            if self.lent:
                raise
            raise IllegalError(
                "A worker process ended before its fights were done. Try one job. In a script, "
                'call Fracas under `if __name__ == "__main__":`.'
            ) from error
        finally:
            for _, future, _ in out:
                if future is not None:
                    future.cancel()
