"""Puts moves on disk before anybody is told of them, one commit for many tables."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction

from games.tables import database, services
from games.tables.models import Hand, JournalEntry, Table
from games.tables.play import Move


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

    async def append(self, page: Page) -> None:
        """Returns once the page is committed."""
        committed = asyncio.get_running_loop().create_future()
        self._waiting.append((page, committed))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())
        await asyncio.shield(committed)

    async def _write(self) -> None:
        # Whatever arrives during one commit makes up the next, so a lone move never waits.
        while batch := self._waiting:
            self._waiting = []
            try:
                written = await database.run(commit, [page for page, _ in batch])
            except Exception as error:  # noqa: BLE001 (each table is handed it)
                for _, committed in batch:
                    committed.set_exception(error)
                continue
            for page, committed in batch:
                if page.hand_id in written:
                    committed.set_result(None)
                else:
                    committed.set_exception(FencedError())


@transaction.atomic
def commit(pages: Sequence[Page]) -> set[int]:
    """Write the pages whose tables are still ours, and return their hands."""
    tables = Table.objects.filter(
        pk__in=[page.table.pk for page in pages], hand__status=Hand.Status.PLAYING
    )
    ours = set(tables.select_for_update().order_by("pk").values_list("hand", "epoch"))
    pages = [page for page in pages if (page.hand_id, page.table.epoch) in ours]
    JournalEntry.objects.bulk_create(
        JournalEntry(hand_id=page.hand_id, sequence=sequence, **move._asdict())
        for page in pages
        for sequence, move in enumerate(page.moves, page.first_sequence)
    )
    for page in pages:
        if page.ends_hand:
            services.end_hand(page.table, page.hand_id)
    return {page.hand_id for page in pages}
