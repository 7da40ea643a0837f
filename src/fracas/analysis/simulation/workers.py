"""Who plays the batches: this process, processes of our own, or the caller's executor."""

import gc
import os
import pickle
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, wait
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
#: How long a batch should take, so that progress shows and a stop is prompt.
_BATCH_SECONDS = 0.2
_LARGEST_BATCH = 2000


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


def end_processes(executor: Executor) -> None:
    """Before Python 3.14, a pool has no public way to end what is running."""
    for process in list((getattr(executor, "_processes", None) or {}).values()):
        process.terminate()


def check_fights(fights: int) -> None:
    if isinstance(fights, bool) or not isinstance(fights, int) or not 1 <= fights <= MAX_FIGHTS:
        raise MalformedError(f"The number of fights runs from 1 to {MAX_FIGHTS:,}, not {fights}.")


def _timed(work: Callable[..., T], *task: Any) -> tuple[T, float]:
    start = time.perf_counter()
    return work(*task), time.perf_counter() - start


class WorkerPool:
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
        self.played = self.done = 0
        #: Fights to a batch. It follows the clock, which no result hangs on.
        self.size = 1
        self.seconds = _BATCH_SECONDS
        #: Whether some fights were left unplayed.
        self.stopped = False

    def __enter__(self) -> Self:
        if self.executor is None and self.jobs > 1:
            from concurrent.futures import ProcessPoolExecutor

            self.executor = ProcessPoolExecutor(self.jobs, initializer=serve_parent)
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if self.executor is None or self.lent:
            return
        # Before Python 3.14, the pool has no public way to end what is running.
        processes = list((getattr(self.executor, "_processes", None) or {}).values())
        finished = error is None and not self.stopped
        # This comes first, or Python 3.11 prints a traceback for the batches that were cancelled.
        self.executor.shutdown(wait=finished, cancel_futures=True)
        for process in processes:
            process.terminate()
            process.join()

    def check_bots(self, bots: object) -> None:
        """A pool that cannot send its work may hang, so this is tried first."""
        try:
            if self.executor is not None and not self.lent:
                pickle.dumps(bots)
        except Exception as error:
            raise MalformedError(
                f"The bot cannot be sent to other processes: {error}. Define it at the top of a "
                "module, or use one job."
            ) from error

    def batches(self, numbers: range) -> Iterator[range]:
        while numbers:
            batch, numbers = numbers[: self.size], numbers[self.size :]
            yield batch

    @property
    def width(self) -> int:
        """How many tasks keep all the workers busy."""
        return 1 if self.executor is None else _WINDOW if self.lent else 2 * self.jobs

    def _window(self) -> int:
        """How many batches may be out. It opens as their size settles."""
        return min(self.width, 4 + self.done) if self.lent else self.width

    def _note(self, fights: int, seconds: float, counted: bool) -> None:
        fitting = int(fights * self.seconds / max(seconds, 1e-6))
        if fights:
            self.size = max(1, min(fitting, 4 * self.size, _LARGEST_BATCH))
        self.played, self.done = self.played + fights * counted, self.done + 1
        if self.progress is not None:
            self.progress(self.played, self.planned)

    def _stops_before(self, future: Future[Any] | None, counted: bool) -> bool:
        """Wait for a batch or a stop. There is no result without the first batch."""
        if (counted and not self.played) or self.stop is None:
            return False
        while future is not None and not self.stop.is_set() and not future.done():
            wait([future], _BATCH_SECONDS)
        return self.stop.is_set()

    def play(
        self, work: Callable[..., T], tasks: Iterable[tuple[Any, ...]], *, counted: bool = True
    ) -> Iterator[T]:
        """`work(*task)` for each task, in order. A task ends with the numbers of its fights.

        After a stop, what has come back is the start of what would have, so a seed still holds.
        Fights that only try out plans are not `counted` as played.
        """
        out: deque[tuple[Callable[[], tuple[T, float]], Future[Any] | None, int]] = deque()
        waiting = iter(tasks)
        try:
            while True:
                while len(out) < self._window() and (task := next(waiting, None)) is not None:
                    job = partial(_timed, work, *task)
                    future = self.executor.submit(_timed, work, *task) if self.executor else None
                    out.append((job if future is None else future.result, future, len(task[-1])))
                if not out:
                    return
                if self._stops_before(out[0][1], counted):
                    self.stopped = True
                    return
                result, _, fights = out.popleft()
                done, seconds = result()
                self._note(fights, seconds, counted)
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
