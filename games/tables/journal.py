"""Puts moves on disk before anybody is told of them, one commit for many tables."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from django.db import connection, transaction

from games.tables import database, services
from games.tables.models import Table
from games.tables.play import Move

GATHERING_SECONDS = 0.01
"""A commit costs far more than a move, so a busy server lets this much go into each."""

# In SQL, as building these with the ORM costs several times what running them does.
_FENCE = """
    SELECT t.hand_id, t.epoch FROM tables_table t JOIN tables_hand h ON h.id = t.hand_id
    WHERE t.id IN ({ids}) AND h.status = 'playing' ORDER BY t.id {lock}
"""
_APPEND = """
    INSERT INTO tables_journalentry (hand_id, sequence, seat, text, cause)
    VALUES (%s, %s, %s, %s, %s)
"""


class FencedError(Exception):
    """The table has been taken over, or its hand voided, so nothing was written."""


class Page(NamedTuple):
    """What one table has to add."""

    table: Table
    hand_id: int
    first_sequence: int
    moves: Sequence[Move]
    ends_hand: bool


class Journal:
    def __init__(self) -> None:
        self._waiting: list[tuple[Page, asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    def append(self, page: Page) -> asyncio.Future[None]:
        """Done once the page is committed."""
        committed = asyncio.get_running_loop().create_future()
        self._waiting.append((page, committed))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_all())
        return committed

    async def _write_all(self) -> None:
        # The gathering comes after a commit, so a lone move never waits.
        while batch := self._waiting:
            self._waiting = []
            await self._write(batch)
            await asyncio.sleep(GATHERING_SECONDS if self._waiting or len(batch) > 1 else 0)

    async def _write(self, batch: list[tuple[Page, asyncio.Future[None]]]) -> None:
        failure: Exception | None = None
        try:
            written = await database.run_urgently(commit, [page for page, _ in batch])
        except Exception as error:  # noqa: BLE001 (each table is handed it)
            if len(batch) > 1 and not database.is_outage(error):
                for each in batch:  # so that one bad page fails alone
                    await self._write([each])
                return
            written, failure = set(), error
        for page, committed in batch:
            if committed.cancelled():
                continue
            if page.hand_id in written:
                committed.set_result(None)
            else:
                committed.set_exception(failure or FencedError())


@transaction.atomic
def commit(pages: Sequence[Page]) -> set[int]:
    """Write the pages whose tables are still ours, and return their hands."""
    lock = "FOR UPDATE" if connection.features.has_select_for_update else ""
    with connection.cursor() as cursor:
        cursor.execute(_FENCE.format(ids=",".join(f"{p.table.pk:d}" for p in pages), lock=lock))
        ours = set(cursor.fetchall())
        pages = [page for page in pages if (page.hand_id, page.table.epoch) in ours]
        rows = [
            (page.hand_id, sequence, *move)
            for page in pages
            for sequence, move in enumerate(page.moves, page.first_sequence)
        ]
        cursor.executemany(_APPEND, rows)
    for page in pages:
        if page.ends_hand:
            services.end_hand(page.hand_id)
    return {page.hand_id for page in pages}
