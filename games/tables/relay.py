"""Carries a socket between the process that it reached and the one that holds its table.

The holder runs the same consumer as for a socket of its own. A line on which anything may have
been lost is cut at both ends, and the client reconnects to a whole view.
"""

import asyncio
import logging
import secrets
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeAlias

from django.conf import settings
from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from games.tables import post
from games.tables.chores import chores
from games.tables.visitors import Visitor

logger = logging.getLogger(__name__)

Application: TypeAlias = Callable[[Any, Any, Any], Awaitable[None]]

ROLL_CALL_SECONDS = 1
SILENCE_SECONDS = 3
RETRY_SECONDS = 0.3
MOST_UNREAD = 200
_CUT = {"type": "websocket.close", "code": 1000}


class Tables(Protocol):
    def wake(self, table_id: int) -> None: ...
    def pause(self, table_id: int) -> None: ...
    def end_session(self, session_key: str) -> None: ...


@dataclass(slots=True)
class _Line:
    peer: str
    table_id: int | None = None
    """Known at the holder's end."""
    heard_at: float = field(default_factory=time.monotonic)
    inbox: asyncio.Queue[dict[str, Any]] = field(default_factory=asyncio.Queue)


class Relay:
    def __init__(self, holder: str, consumer: Application, tables: Tables) -> None:
        self.cut_off: set[int] = set()
        """Tables that stay paused, as some of their players cannot reach them without Redis."""
        self._holder = holder
        self._consumer = consumer
        self._tables = tables
        self._lines: dict[str, _Line] = {}
        self._outbox: defaultdict[str, list[post.Letter]] = defaultdict(list)
        self._has_mail = asyncio.Event()
        self._was_tried = asyncio.Event()
        self._is_up = False

    async def open(self) -> None:
        chores.start(self._stay_connected())
        await self._was_tried.wait()

    async def carry(self, visitor: Visitor, holder: str, receive: Any, send: Any) -> None:
        """Returns when the socket has closed."""
        if not self._is_up:
            await send(_CUT)
            return
        key, line = secrets.token_hex(8), _Line(holder)
        self._lines[key] = line
        self._mail(holder, post.Open(key, self._holder, visitor))
        chores.start(_empty(line.inbox, send))
        try:
            while (message := await receive())["type"] == "websocket.receive":
                if key in self._lines:
                    self._mail(holder, post.Carried(key, message))
        finally:
            self._mail(holder, post.Carried(key, _CUT))
            self._cut(key)

    async def _serve(self, key: str, line: _Line, visitor: Visitor) -> None:
        async def send(message: dict[str, Any]) -> None:
            self._mail(line.peer, post.Carried(key, message))

        try:
            await self._consumer({"type": "websocket", "visitor": visitor}, line.inbox.get, send)
        finally:
            await send(_CUT)
            self._cut(key)

    def _mail(self, holder: str, letter: post.Letter) -> None:
        if self._is_up:
            self._outbox[holder].append(letter)
            self._has_mail.set()

    def _cut(self, key: str) -> None:
        if line := self._lines.pop(key, None):
            line.inbox.put_nowait(_CUT)

    def _lose(self, key: str) -> None:
        """The player is not to blame, so their table pauses, and its timers start again."""
        if (table_id := self._lines[key].table_id) is not None:
            self._tables.pause(table_id)
            if not self._is_up:
                self.cut_off.add(table_id)
        self._cut(key)

    async def _stay_connected(self) -> None:
        while True:
            try:
                await self._run_until_it_fails()
            except* (RedisError, OSError) as errors:
                if self._is_up or not self._was_tried.is_set():
                    logger.warning("Redis cannot be reached: %s", errors.exceptions[0])
            except* Exception:
                logger.exception("The relay has failed, and starts again")
            self._is_up = False
            self._was_tried.set()
            self._outbox.clear()
            for key in list(self._lines):
                self._lose(key)
            await asyncio.sleep(RETRY_SECONDS)

    async def _run_until_it_fails(self) -> None:
        # With no retries, since reconnecting by itself would hide that letters were lost.
        client = Redis.from_url(
            settings.REDIS_URL, socket_timeout=None, retry=Retry(NoBackoff(), 0)
        )
        async with client, client.pubsub() as subscription, asyncio.TaskGroup() as tasks:
            async with asyncio.timeout(SILENCE_SECONDS):
                await subscription.subscribe(*map(post.address, (self._holder, post.EVERYBODY)))
                await subscription.get_message(timeout=None)
            self._is_up = True
            self._was_tried.set()
            self.cut_off.clear()
            tasks.create_task(self._write(client))
            tasks.create_task(self._call_the_roll())
            async for received in subscription.listen():
                if received["type"] == "message":
                    for letter in post.unpack(received["data"]):
                        self._read(letter)

    async def _write(self, client: Redis) -> None:
        while await self._has_mail.wait():
            self._has_mail.clear()
            outbox, self._outbox = self._outbox, defaultdict(list)
            async with asyncio.timeout(SILENCE_SECONDS - ROLL_CALL_SECONDS):
                for holder, letters in outbox.items():
                    await client.publish(post.address(holder), post.pack(letters))

    async def _call_the_roll(self) -> None:
        while True:
            by_peer: defaultdict[str, list[str]] = defaultdict(list, {self._holder: []})
            for key, line in list(self._lines.items()):
                if time.monotonic() - line.heard_at > SILENCE_SECONDS:
                    self._lose(key)
                else:
                    by_peer[line.peer].append(key)
            for peer, keys in by_peer.items():  # our own finds out whether Redis still answers
                self._mail(peer, post.Alive(keys))
            await asyncio.sleep(ROLL_CALL_SECONDS)

    def _read(self, letter: post.Letter) -> None:
        match letter:
            case post.Carried(key, message) if line := self._lines.get(key):
                line.inbox.put_nowait(message)
                if line.inbox.qsize() > MOST_UNREAD:
                    self._cut(key)
            case post.Open(key, sender, visitor):
                opened = self._lines[key] = _Line(sender, visitor.table_id)
                chores.start(self._serve(key, opened, visitor))
            case post.Alive(keys):
                for key in self._lines.keys() & keys:
                    self._lines[key].heard_at = time.monotonic()
            case post.Wake(table_id):
                self._tables.wake(table_id)
            case post.SessionEnded(key):
                self._tables.end_session(key)


async def _empty(inbox: asyncio.Queue[dict[str, Any]], send: Any) -> None:
    with suppress(OSError, RuntimeError):  # how some servers say that the socket has closed
        while (message := await inbox.get())["type"] == "websocket.send":
            await send(message)
        await send(message)
