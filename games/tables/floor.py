"""All the tables that this process holds."""

import asyncio
import contextvars
import logging
from collections.abc import Callable, Coroutine
from typing import Any
from weakref import WeakKeyDictionary

from accounts.sessions import session_ended
from games.tables import database, services, snapshots
from games.tables.audience import Socket
from games.tables.journal import Journal
from games.tables.live import LiveTable
from games.tables.services import table_changed
from games.tables.usher import Usher

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 3


class Floor:
    def __init__(self) -> None:
        self.sockets: WeakKeyDictionary[Socket, str | None] = WeakKeyDictionary()
        """The key of the session or token that each was opened with."""
        self.usher = Usher()
        self._tables: dict[int, LiveTable] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def open(self) -> None:
        """Take up every open table, and from now on each new one."""
        await database.run(services.restart)
        self._loop = asyncio.get_running_loop()
        self._journal = Journal()
        self._loading = asyncio.Lock()
        table_changed.connect(self._on_change)
        session_ended.connect(self._on_session_end)
        self._spawn(self._sweep_forever())
        self._spawn(self.usher.go_round_forever())

    async def close(self) -> None:
        table_changed.disconnect(self._on_change)
        session_ended.disconnect(self._on_session_end)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await asyncio.gather(*(table.stop() for table in self._tables.values()))
        self._tables.clear()
        await database.disconnect()

    async def table(self, table_id: int) -> LiveTable | None:
        """The table, loaded if need be, or None if it is not open."""
        if table := self._held(table_id):
            return table
        async with self._loading:
            if table := self._held(table_id):
                return table
            if snapshot := await database.run(snapshots.take_over, table_id):
                table = self._tables[table_id] = LiveTable(snapshot, self._journal)
        return table

    def _held(self, table_id: int) -> LiveTable | None:
        table = self._tables.get(table_id)
        return None if table is None or table.is_stopped else table

    def _on_change(self, table_id: int, **_: Any) -> None:
        self._from_any_thread(lambda: self._wake(table_id))

    def _on_session_end(self, session_key: str, **_: Any) -> None:
        self._from_any_thread(lambda: self._close_sockets(session_key))

    def _from_any_thread(self, callback: Callable[[], None]) -> None:
        """In a new context, since a request's would tie the work to that request's thread."""
        self._loop.call_soon_threadsafe(callback, context=contextvars.Context())

    def _close_sockets(self, session_key: str) -> None:
        for socket, key in self.sockets.items():
            if key == session_key:
                self._spawn(socket.dismiss(None))

    def _wake(self, table_id: int) -> None:
        self._spawn(self._refresh(table_id))

    async def _refresh(self, table_id: int) -> None:
        try:
            if table := await self.table(table_id):
                await table.refresh()
        except Exception:
            logger.exception("Table %s could not be loaded", table_id)

    async def _sweep_forever(self) -> None:
        """Finds whatever a wake-up was lost for, or was made by another process."""
        while True:
            try:
                versions = await database.run(snapshots.open_versions)
            except Exception:
                logger.exception("The open tables could not be read")
            else:
                self._tables = {
                    key: table for key, table in self._tables.items() if self._held(key)
                }
                held = {key: table.snapshot.table.version for key, table in self._tables.items()}
                for table_id in {key for key, _ in versions.items() ^ held.items()}:
                    self._wake(table_id)
            await asyncio.sleep(SWEEP_SECONDS)

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


floor = Floor()
