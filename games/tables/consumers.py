"""One player's socket to one table, in the process that holds the table."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error
from msgspec.json import encode

from accounts.sanctions.checks import shut_out
from games.tables import database
from games.tables.audience import Goodbye
from games.tables.chores import chores
from games.tables.floor import floor
from games.tables.live import LiveTable
from games.tables.messages import Act, Ping, RefusedError, read_message
from games.tables.pace import Pace
from games.tables.visitors import Visitor

POLICY_VIOLATION = 4008
WRITE_TEXT = "zhaniao.write_text"
"""An ASGI extension that a server may offer. Its `write` sends UTF-8 as it is, without waiting."""


class TableConsumer(AsyncWebsocketConsumer):
    """Its socket is already accepted, and `scope["visitor"]` says whose it is."""

    table: LiveTable
    base_send: Any
    _is_open = True
    _write: Callable[[bytes], None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop makes a task and a trip to a thread for every message."""
        visitor: Visitor = scope["visitor"]
        self.user_id, self.language, self.key = visitor.user_id, visitor.language, visitor.key
        self.base_send = send
        self._write = (scope.get("extensions") or {}).get(WRITE_TEXT, {}).get("write")
        self._pace = Pace(times=50, seconds=5)
        if (table := await floor.table(visitor.table_id)) is None:
            await self.close()
            return
        self.table = table
        try:
            await table.join(self)
            floor.usher.attend(self)
            while (message := await receive())["type"] == "websocket.receive":
                await self.receive(message.get("text"), message.get("bytes"))
        finally:
            self._is_open = False
            floor.usher.forget(self)
            await table.part(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self._is_open:
            return
        try:
            message = read_message(text_data or bytes_data or "")
            if isinstance(message, Ping):
                self.deliver(b'{"type":"pong"}')
            else:
                await self.table.receive(self, message)
            if isinstance(message, Act):
                return  # the game itself limits these
        except RefusedError as error:
            self._refuse(error)
        except Error:
            self._refuse(RefusedError("paused", "the database is failing"))
        if not self._pace.allows_another():
            self._shut(None, POLICY_VIOLATION)

    def deliver(self, message: bytes) -> None:
        if self._is_open:
            (self._write or self._send_at_once)(message)

    def _send_at_once(self, message: bytes) -> None:
        """A send that would have to wait is to a client that has stopped reading."""
        sending = self.base_send({"type": "websocket.send", "text": message.decode()})
        try:
            sending.send(None)
        except StopIteration:
            return
        except (OSError, RuntimeError):  # how some servers say that it has closed
            pass
        sending.close()
        self._shut(None, POLICY_VIOLATION)

    def dismiss(self, reason: Goodbye | None) -> None:
        self._shut(reason, 1000)

    def expel(self) -> None:
        floor.usher.forget(self)
        self.dismiss("shut_out")
        chores.start(self.table.send_off(self.user_id))

    def _refuse(self, error: RefusedError) -> None:
        self.deliver(encode({"type": "error", "code": error.code, "detail": str(error)}))

    def _shut(self, reason: Goodbye | None, code: int) -> None:
        if self._is_open:
            self._is_open = False
            chores.start(self._say_goodbye(reason, code))

    async def _say_goodbye(self, reason: Goodbye | None, code: int) -> None:
        if reason in {"left", "unseated"}:  # a ban may take the seat before the usher comes round
            with suppress(Error):
                reason = "shut_out" if await database.run(shut_out, self.user_id) else reason
        with suppress(OSError, RuntimeError):
            if reason:
                await self.send(encode({"type": "goodbye", "reason": reason}).decode())
            await self.close(code)
