"""How fast the public address serves one link, so that a flood slows only its own sender."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from time import monotonic

#: A lane that has been quiet may spend this many seconds at once.
BURST_SECONDS = 4


class Lane:
    """Requests go one at a time, and each costs seconds that must pass before a later one."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._paid_until = 0.0

    @asynccontextmanager
    async def turn(
        self, cost: float, *, per_second: float = 0
    ) -> AsyncIterator[Callable[[], None]]:
        """It costs `per_second` for each that it lasts, if that is more. It gives a function that
        ends it early."""
        await self._lock.acquire()
        began, ended = monotonic(), False

        def end() -> None:
            nonlocal ended
            if not ended:
                ended = True
                spent = max(cost, (monotonic() - began) * per_second)
                self._paid_until = max(self._paid_until, began) + spent
                self._lock.release()

        try:
            if (early := self._paid_until - BURST_SECONDS - began) > 0:
                began += early
                await asyncio.sleep(early)
            yield end
        finally:
            end()

    def spend(self, cost: float) -> bool:
        """Pay without waiting, if that can be done."""
        now = monotonic()
        if self._paid_until - BURST_SECONDS > now:
            return False
        self._paid_until = max(self._paid_until, now) + cost
        return True
