"""All the tables that this process holds."""

import asyncio
import logging
import random
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from typing import TYPE_CHECKING, Any, NamedTuple

from django.conf import settings
from django.db import Error

from accounts.sessions import session_ended
from games.tables import database, snapshots
from games.tables.chores import chores
from games.tables.clerk import Clerk
from games.tables.leases import LEASE_SECONDS, Tenure
from games.tables.live import LiveTable
from games.tables.services import table_changed
from games.tables.usher import Usher

if TYPE_CHECKING:
    from games.tables.relay import Application, Relay

logger = logging.getLogger(__name__)

ROUND_SECONDS = 1
LOADED_TOGETHER = 100


class Census(NamedTuple):
    tables: int
    paused: int
    sockets: int


class Floor:
    def __init__(self) -> None:
        self.usher = Usher()
        self.relay: Relay | None = None
        self._tables: dict[int, LiveTable] = {}
        self._unclaimed: set[int] = set()
        self._watchdog: asyncio.TimerHandle | None = None
        self._is_loading = False

    def census(self) -> Census:
        tables = [table for table in list(self._tables.values()) if not table.is_stopped]
        return Census(len(tables), sum(not table.sitting for table in tables), len(self.usher))

    async def open(self, consumer: "Application") -> None:
        """Take up the tables that nobody holds. `consumer` serves sockets relayed from others."""
        self._loop = asyncio.get_running_loop()
        self.tenure = Tenure()
        self.clerk = Clerk(self._tables, self.tenure.holder)
        await database.run_urgently(self.tenure.begin)
        table_changed.connect(self._on_change)
        session_ended.connect(self._on_session_end)
        if settings.REDIS_URL:
            from games.tables.relay import Relay  # noqa: PLC0415 (others need not load Redis)

            self.relay = Relay(self.tenure.holder, consumer, self)
            await self.relay.open()
        chores.start(self._go_round_forever())
        chores.start(self.usher.go_round_forever())

    async def close(self) -> None:
        table_changed.disconnect(self._on_change)
        session_ended.disconnect(self._on_session_end)
        await chores.cancel()
        if self._watchdog:
            self._watchdog.cancel()
        for table in self._tables.values():
            table.stop()
        self._tables.clear()
        with suppress(Error):
            await database.run_urgently(self.tenure.give_up)
        await database.disconnect()

    async def table(self, table_id: int) -> LiveTable | None:
        """The table, taken up if need be, or None if it is closed or another process holds it."""
        table = self._tables.get(table_id)
        if table is None or table.is_stopped:
            table = self._tables[table_id] = LiveTable(table_id, self.clerk, self.tenure)
        if not (table.sitting or self._is_cut_off(table_id)):
            await table.load()
        return None if table.is_stopped else table

    def wake(self, table_id: int) -> None:
        if table := self._tables.get(table_id):
            table.wake()

    def pause(self, table_id: int) -> None:
        if table := self._tables.get(table_id):
            table.pause()

    def end_session(self, session_key: str) -> None:
        self.usher.close_sockets({session_key})

    def _is_cut_off(self, table_id: int) -> bool:
        return self.relay is not None and table_id in self.relay.cut_off

    def _on_change(self, table_id: int, **_: Any) -> None:
        self._from_any_thread(lambda: self.wake(table_id))

    def _on_session_end(self, session_key: str, **_: Any) -> None:
        self._from_any_thread(lambda: self.end_session(session_key))

    def _from_any_thread(self, callback: Callable[[], None]) -> None:
        self._loop.call_soon_threadsafe(callback, context=Context())

    async def _go_round_forever(self) -> None:
        was_failing = False
        while True:
            try:
                await self._renew()
                self._sweep(await database.run_urgently(snapshots.open_tables))
                was_failing = False
            except Exception as error:  # noqa: BLE001 (it is logged, and the next round may work)
                if not was_failing:
                    logger.warning("The tables are paused, as the database fails: %s", error)
                was_failing = True
                self._pause_all()
            await asyncio.sleep(ROUND_SECONDS)

    async def _renew(self) -> None:
        if not await database.run_urgently(self.tenure.extend):
            self._pause_all()  # any of them may have gone to another process
            await database.run_urgently(self.tenure.begin)
        if self._watchdog:
            self._watchdog.cancel()
        # A database that hangs raises nothing.
        self._watchdog = self._loop.call_later(LEASE_SECONDS, self._pause_all)

    def _pause_all(self) -> None:
        for table in self._tables.values():
            table.pause()

    def _sweep(self, open_tables: dict[int, snapshots.Glance]) -> None:
        """Finds the changes whose wake-up was lost, and the tables that need loading."""
        for table_id in [key for key, table in self._tables.items() if table.is_stopped]:
            del self._tables[table_id]
        for table_id, table in self._tables.items():
            glance, sitting = open_tables.get(table_id), table.sitting
            if sitting and not (glance and glance.matches(sitting.snapshot.table)):
                table.wake()
        # A new table is left a round for its first socket, which then needs no relay.
        unheld = {key for key, glance in open_tables.items() if not glance.is_held}
        due = {key for key in unheld if open_tables[key].epoch or key in self._unclaimed}
        due |= {key for key, table in self._tables.items() if not table.sitting}
        self._unclaimed = unheld
        if due and not self._is_loading:
            self._is_loading = True
            chores.start(self._load_all(list(due)))

    async def _load_all(self, table_ids: list[int]) -> None:
        random.shuffle(table_ids)  # so that processes share a dead one's tables
        try:
            for start in range(0, len(table_ids), LOADED_TOGETHER):
                await asyncio.gather(*map(self.table, table_ids[start : start + LOADED_TOGETHER]))
        finally:
            self._is_loading = False


floor = Floor()
