"""One read of the database for many streams, since each read opens a connection."""

import threading
from collections.abc import Callable
from time import perf_counter
from typing import Generic, TypeVar

T = TypeVar("T")


class SharedRead(Generic[T]):
    def __init__(self, read: Callable[[], T]) -> None:
        self._read = read
        self._lock = threading.Lock()
        self._latest: tuple[float, T] | None = None

    def after(self, moment: float) -> T:
        """The result of a read that began after this `perf_counter`, so it is never older."""
        with self._lock:
            if self._latest is None or self._latest[0] <= moment:
                self._latest = perf_counter(), self._read()
            return self._latest[1]
