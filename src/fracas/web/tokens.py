"""Telling right tokens from wrong ones, with no read of the database for each guess."""

import asyncio
import math
from contextlib import suppress
from hashlib import sha256
from time import monotonic

from fastapi.concurrency import run_in_threadpool

from fracas.api import links
from fracas.errors import StorageError

_SECONDS_BETWEEN_READS = 0.2
_FRESH_SECONDS = 5


def link_id(token: str) -> str:
    """It names a link in a URL, and opens nothing."""
    return sha256(token.encode("utf-8", "replace")).hexdigest()[:32]


def token_named(name: str) -> str:
    """`name` is a link's id or its token."""
    return next((token for token in links.roles() if link_id(token) == name), name)


class KnownTokens:
    """It may still know one that was just revoked, so each route asks the database too."""

    def __init__(self) -> None:
        #: By id, so that the time of a look-up tells nothing of a token.
        self.roles: dict[str, str] = {}
        self._read_at = -math.inf
        self._next_read: asyncio.Future[None] | None = None
        self._one_at_a_time = asyncio.Lock()

    def knows(self, link: str) -> bool:
        if monotonic() - self._read_at > _FRESH_SECONDS:
            self.read_again()
        return link in self.roles

    def read_again(self) -> asyncio.Future[None]:
        """A read that has yet to begin. All who ask before then share it."""
        if self._next_read is None or self._next_read.done():
            self._next_read = asyncio.ensure_future(self._read())
        return asyncio.shield(self._next_read)

    async def _read(self) -> None:
        async with self._one_at_a_time:
            await asyncio.sleep(self._read_at + _SECONDS_BETWEEN_READS - monotonic())
            self._next_read, self._read_at = None, monotonic()
            with suppress(StorageError):
                found = await run_in_threadpool(links.roles)
                self.roles = {link_id(token): role for token, role in found.items()}
