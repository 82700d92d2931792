"""One player's socket to one table."""

from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from msgspec.json import encode

from accounts.languages import language_of_socket
from accounts.sanctions.checks import shut_out
from accounts.sessions import has_ended
from games.tables import database
from games.tables.audience import Goodbye
from games.tables.floor import floor
from games.tables.hosts import host_of
from games.tables.live import LiveTable
from games.tables.messages import Act, Ping, RefusedError, read_message
from games.tables.pace import Pace

POLICY_VIOLATION = 4008


class TableConsumer(AsyncWebsocketConsumer):
    user_id: int
    language: str
    table: LiveTable | None = None

    def __init__(self) -> None:
        super().__init__()
        self._is_open = True
        self._pace = Pace(times=50, seconds=5)

    async def dispatch(self, message: Any) -> None:
        """As in Channels, less its trip to a thread to close database connections we never open."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        await self.accept()
        user = self.scope["user"]
        token: Any = self.scope.get("token")
        if user and user.pk is not None:
            self.user_id, self.language = user.pk, language_of_socket(self.scope)
            if await database.run(shut_out, user.pk):
                await self.dismiss("shut_out")
                return
            key = floor.sockets[self] = token.digest if token else self.scope["session"].session_key
            if await database.run(has_ended, key):  # since the handshake, and so unheard
                await self.close()
                return
            self.table = await floor.table(self.scope["url_route"]["kwargs"]["table_id"])
        if token and self.table and not host_of(self.table.snapshot.table).admits_tokens:
            await self.dismiss("session_required")
        elif self.table:
            await self.table.join(self)
            floor.usher.attend(self)
        else:
            await self.dismiss("unseated")

    async def disconnect(self, code: int) -> None:
        self._is_open = False
        floor.usher.forget(self)
        if self.table:
            await self.table.part(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not (self._is_open and self.table):
            return
        try:
            message = read_message(text_data or bytes_data or "")
            if isinstance(message, Ping):
                await self.deliver(b'{"type":"pong"}')
            else:
                await self.table.receive(self, message)
            if isinstance(message, Act):
                return  # the game itself limits these
        except RefusedError as error:
            await self.deliver(encode({"type": "error", "code": error.code, "detail": str(error)}))
        if not self._pace.allows_another():
            await self.close(POLICY_VIOLATION)

    async def deliver(self, message: bytes) -> None:
        if self._is_open:
            await self.send(message.decode())

    async def expel(self) -> None:
        floor.usher.forget(self)
        await self.dismiss("shut_out")
        if self.table:
            await self.table.send_off(self.user_id)

    async def dismiss(self, reason: Goodbye | None) -> None:
        # A ban may take the seat before the usher comes round.
        if reason in {"left", "unseated"} and self.table:
            sanction = await database.run(shut_out, self.user_id)
            reason = "shut_out" if sanction else reason
        if reason:
            await self.deliver(encode({"type": "goodbye", "reason": reason}))
        await self.close()

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        if self._is_open:
            self._is_open = False
            await super().close(code, reason)
