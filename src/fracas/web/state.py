"""What a server holds: its workers, its open fights, and the streams that wait for news.

Another server or a terminal may share the database, so each use of a fight or a link asks it first.
"""

import asyncio
import threading
from collections.abc import AsyncGenerator, Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager, suppress
from time import perf_counter
from typing import Any, TypeVar

from fastapi import HTTPException
from fastapi.concurrency import run_in_threadpool

from fracas import Fight, resume
from fracas.api import links
from fracas.api.links import Link
from fracas.api.screens import as_json
from fracas.api.winning import Sharpening
from fracas.errors import MalformedError, NotFoundError, StorageError
from fracas.web import figures
from fracas.web.forecasts import Forecaster
from fracas.web.presence import Connected, Follower, Presence
from fracas.web.public import PublicAddress
from fracas.web.shared_read import SharedRead

T = TypeVar("T")
#: How soon a stream shows what another program did, and how often a quiet one says that it lives.
_POLL_SECONDS = 1
_PING_SECONDS = 5
#: `picture`, `connected`, `ping` or `gone`, and its JSON.
News = tuple[str, str]


class OpenFight:
    """Each picture is made once for each version, however many screens want it."""

    def __init__(self, number: int) -> None:
        self.fight = resume(number)
        self.lock = threading.RLock()
        self._shown: object = None
        self._pictures: dict[object, str] = {}
        self._chances: dict[object, Sharpening] = {}

    def chances(self, actor: str | None) -> Sharpening:
        """Kept while the fight stands still, so that each request goes on from the last."""
        with self.lock:
            new = Sharpening(self.fight, actor)
            self._chances = {m: s for m, s in self._chances.items() if s.version == new.version}
            return self._chances.setdefault(new.moment, new)

    def picture(self, link: Link) -> str:
        screen = link.role, link.seats
        with self.lock:
            if self._shown != (now := (self.fight.version, self.fight.name, self.fight.title)):
                self._shown, self._pictures = now, {}
            if screen not in self._pictures:
                shown = self.fight if link.role == "gm" else links.seat_of(self.fight, link)
                self._pictures[screen] = as_json(shown.picture())
            return self._pictures[screen]


class ServerState:
    def __init__(
        self,
        workers: Callable[[], Executor],
        forecasters: Callable[[], Executor],
        address: str | None,
        public: PublicAddress | None = None,
    ) -> None:
        #: Where other devices on this network reach this server, if they can.
        self.address = address
        self.public = public
        self.presence = Presence()
        self.closing = False
        self._new_workers, self.workers = workers, workers()
        self.forecaster = Forecaster(forecasters)
        self._open: dict[int, OpenFight] = {}
        self._lock = threading.Lock()
        #: Each stream's loop and token.
        self._listeners: dict[asyncio.Event, tuple[asyncio.AbstractEventLoop, str]] = {}
        self._announced = perf_counter()
        self._streamed_links = SharedRead(
            lambda: links.find_all({token for _, token in list(self._listeners.values())})
        )
        self._refreshes: dict[int | None, SharedRead[OpenFight]] = {}

    def open_fight(self, number: int | None) -> OpenFight:
        """It is up to date only within `at_table`."""
        if number is None:
            raise NotFoundError("This link opens no one fight.")
        with self._lock:
            if number not in self._open:
                self._open[number] = OpenFight(number)
            return self._open[number]

    @contextmanager
    def at_table(self, number: int | None) -> Iterator[Fight]:
        """A fight, up to date and to oneself. Screens hear of any change afterwards."""
        opened = self.open_fight(number)
        with opened.lock:
            before = opened.fight.version
            try:
                opened.fight.refresh()
                yield opened.fight
            finally:
                if opened.fight.version != before:
                    self.announce()

    def picture(self, link: Link, number: int | None = None) -> str:
        """What a link shows now, as JSON. The GM's link needs the fight's `number`."""
        return self._refreshed(link.fight or number).picture(link)

    def announce(self) -> None:
        """Have every stream look again at once, and not at its next poll."""
        self._announced = perf_counter()
        for news, (loop, _) in list(self._listeners.items()):
            loop.call_soon_threadsafe(news.set)

    async def stream(
        self, follower: Follower, number: int | None, *, connected: bool = False
    ) -> AsyncGenerator[News, None]:
        """The whole picture, at once and whenever it differs. So a screen that returns is caught
        up, and players hear nothing when only secrets change. The GM can ask to hear who is
        `connected` in the same way."""
        news, loop = asyncio.Event(), asyncio.get_running_loop()
        token, sent, sent_at = follower.token, "", loop.time()
        company: list[Connected] | None = None
        self._listeners[news] = loop, token
        try:
            while not self.closing:
                since = self._announced if sent and news.is_set() else perf_counter()
                news.clear()
                try:
                    link, picture = await run_in_threadpool(self._followed, token, number, since)
                    self.presence.follows(follower, link)
                except NotFoundError:
                    yield "gone", "{}"
                    return
                except StorageError:
                    picture = sent  # The database may be readable again at the next poll.
                if picture != sent:
                    sent, sent_at = picture, loop.time()
                    yield "picture", picture
                elif loop.time() - sent_at >= _PING_SECONDS:
                    sent_at = loop.time()
                    yield "ping", "{}"
                if connected and number and sent and company != (now := self.presence.at(number)):
                    company = now
                    yield "connected", as_json(company)
                with suppress(TimeoutError):
                    await asyncio.wait_for(news.wait(), _POLL_SECONDS)
        finally:
            del self._listeners[news]
            self.presence.left(follower)

    def _followed(self, token: str, number: int | None, since: float) -> tuple[Link, str]:
        """As `picture`, but the streams that woke for the same news ask the database once."""
        link = self._streamed_links.after(since).get(token)
        # Only the GM names a fight. Any other link has its own.
        if link is None or (link.role == "gm") != (number is not None):
            raise NotFoundError("There is no such link.")
        number = link.fight or number
        refresh = self._refreshes.setdefault(number, SharedRead(lambda: self._refreshed(number)))
        return link, refresh.after(since).picture(link)

    def _refreshed(self, number: int | None) -> OpenFight:
        with self.at_table(number):
            return self.open_fight(number)

    async def work_out(self, work: Callable[..., T], *args: Any) -> T:
        result: T
        try:
            future = self.workers.submit(figures.attempt, work, *args)
            result, refusal = await asyncio.wrap_future(future)
        except asyncio.CancelledError:
            raise HTTPException(503, "Fracas is closing. Ask again once it is back.") from None
        except BrokenExecutor:
            self.workers = self._new_workers()
            raise HTTPException(503, "The odds could not be worked out. Ask again.") from None
        if refusal:
            raise MalformedError(refusal)
        return result
