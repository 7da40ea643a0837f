"""What the server holds: the open fights, the links, and those who are waiting for news."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from fastapi import HTTPException
from fastapi.concurrency import run_in_threadpool

from fracas.api.fight import AUTOPILOT
from fracas.errors import FracasError, MalformedError
from fracas.play.session import Session
from fracas.play.telling import pictures
from fracas.play.telling.audience import Audience
from fracas.store.database import Database
from fracas.store.links import Link, Links
from fracas.web import figures
from fracas.web.forecasts import Forecaster, Superseded

T = TypeVar("T")
#: How soon a change made in the terminal shows, and how often a quiet stream says that it lives.
_POLL_SECONDS = 1
_PING_SECONDS = 15


class Room:
    """One open fight. Each picture is made once for each version, however many screens want it."""

    def __init__(self, database: Database, number: int) -> None:
        journal = database.journal(number)
        self.number, self.name = number, journal.name
        self.session = Session(journal, AUTOPILOT)
        self.lock = threading.RLock()
        self._version = -1
        self._pictures: dict[str | None, str] = {}
        self._audience: Audience | None = None

    def _catch_up(self) -> None:
        if self._version != self.session.version:
            self._version, self._pictures, self._audience = self.session.version, {}, None

    def audience(self) -> Audience:
        """In a hidden turn it reloads earlier entries, so all the players' screens share one."""
        with self.lock:
            self._catch_up()
            self._audience = self._audience or Audience(self.session)
            return self._audience

    def public_picture(self, seat: str) -> pictures.PublicPicture:
        own = [who.uid for who in self.session.live.state.sides[0] if who.name == seat]
        return pictures.public_picture(self.audience(), own)

    def picture(self, link: Link) -> str:
        seat = None if link.role == "gm" else link.seat
        with self.lock:
            self._catch_up()
            if seat not in self._pictures:
                self._pictures[seat] = pictures.as_json(
                    pictures.picture(self.session, self.number, self.name)
                    if seat is None
                    else self.public_picture(seat)
                )
            return self._pictures[seat]


class House:
    def __init__(
        self,
        workers: Callable[[], Executor],
        forecasters: Callable[[], Executor],
        address: str | None,
    ) -> None:
        self.database = Database()
        self.links = Links(self.database)
        #: Where other devices reach this server, if they can.
        self.address = address
        self.closing = False
        self._new_workers, self.workers = workers, workers()
        self.forecaster = Forecaster(forecasters)
        self._rooms: dict[int, Room] = {}
        self._lock = threading.Lock()
        self._listeners: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}

    def saved_id(self, number: int | None) -> int:
        for saved in self.database.fights():
            if saved.id == number:
                return saved.id
        raise HTTPException(404, "There is no such fight. It may have been deleted.")

    def room(self, number: int | None) -> Room:
        with self._lock:
            if number not in self._rooms:
                number = self.saved_id(number)
                self._rooms[number] = Room(self.database, number)
            return self._rooms[number]

    @contextmanager
    def at_table(self, number: int | None) -> Iterator[Session]:
        """A fight, up to date and to oneself. Screens hear of any change afterwards."""
        room = self.room(number)
        with room.lock:
            before = room.session.version
            try:
                room.session.refresh()
                yield room.session
            finally:
                if room.session.version != before:
                    self.announce()

    def forget(self, number: int) -> None:
        """Call it after renaming, deleting or restoring a fight."""
        with self._lock:
            self._rooms.pop(number, None)
        self.links.reload()
        self.announce()

    def announce(self) -> None:
        for news, loop in list(self._listeners.items()):
            loop.call_soon_threadsafe(news.set)

    def _look_outside(self) -> None:
        self.links.reload()
        for number in list(self._rooms):
            with suppress(FracasError, HTTPException), self.at_table(number):
                pass

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if self._listeners:
                with suppress(FracasError):
                    await run_in_threadpool(self._look_outside)

    async def stream(self, token: str, number: int | None) -> AsyncIterator[str]:
        """The whole picture, at once and whenever it differs. So a screen that returns is caught
        up, and players hear nothing when only secrets change."""
        news, sent = asyncio.Event(), ""
        self._listeners[news] = asyncio.get_running_loop()
        try:
            yield "retry: 1000\n\n"
            while not self.closing:
                news.clear()
                picture = await run_in_threadpool(self._picture, token, number)
                if picture is None:
                    yield "event: gone\ndata: {}\n\n"
                    return
                if picture != sent:
                    sent, ping = picture, asyncio.get_running_loop().time() + _PING_SECONDS
                    yield f"data: {picture}\n\n"
                try:
                    async with asyncio.timeout_at(ping):
                        await news.wait()
                except TimeoutError:
                    ping += _PING_SECONDS
                    yield "event: ping\ndata: {}\n\n"
        finally:
            del self._listeners[news]

    def _picture(self, token: str, number: int | None) -> str | None:
        link = self.links.find(token)
        try:
            return self.room(link.fight or number).picture(link) if link else None
        except HTTPException:
            return None

    async def work_out(self, work: Callable[..., T], *args: Any) -> T:
        result: T
        try:
            future = self.workers.submit(figures.attempt, work, *args)
            result, refusal = await asyncio.wrap_future(future)
        except asyncio.CancelledError:
            raise Superseded from None  # The server is closing.
        except BrokenExecutor:
            self.workers = self._new_workers()
            raise HTTPException(503, "The odds could not be worked out. Ask again.") from None
        if refusal:
            raise MalformedError(refusal)
        return result
