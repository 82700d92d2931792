"""Puts moves on disk before anybody is told of them, one commit for many tables."""

from collections.abc import Callable, Sequence, Sized
from typing import NamedTuple

from django.db import connection, transaction

from accounts import sql
from games.tables import database, services
from games.tables.gathering import Gatherer
from games.tables.models import Seat, Table
from games.tables.play import Move

BUSY_TABLES = 100
"""With this many, commits are as far apart as they get. A few tables have no need to wait."""
MOVES_GATHER_SECONDS = 0.02
ASKING_GATHERS_SECONDS = 0.1

_FENCE = """
    SELECT t.hand_id, t.epoch FROM tables_table t JOIN tables_hand h ON h.id = t.hand_id
    WHERE t.id IN (%s) AND h.status = 'playing' ORDER BY t.id
"""
_APPEND = "INSERT INTO tables_journalentry (hand_id, sequence, seat, text, cause) VALUES %s"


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
    def __init__(self, tables: Sized) -> None:
        def up_to(seconds: float) -> Callable[[], float]:
            return lambda: seconds * min(len(tables) / BUSY_TABLES, 1)

        self._pages = Gatherer(database.run_urgently, commit, up_to(MOVES_GATHER_SECONDS))
        self._asking = Gatherer(database.run, services.ask_for_hands, up_to(ASKING_GATHERS_SECONDS))

    async def append(self, page: Page) -> None:
        """Returns once the page is committed."""
        if page.hand_id not in await self._pages.add(page):
            raise FencedError

    async def ask_for_hand(self, table_id: int, user_id: int) -> Seat | None:
        """The seat as it is now, or None while a hand is in play."""
        return (await self._asking.add((table_id, user_id))).get((table_id, user_id))


@transaction.atomic
def commit(pages: Sequence[Page]) -> set[int]:
    """Write the pages whose tables are still ours, and return their hands."""
    lock = "FOR UPDATE" if connection.features.has_select_for_update else ""
    ours = set(sql.run(_FENCE + lock, [page.table.pk for page in pages]))
    pages = [page for page in pages if (page.hand_id, page.table.epoch) in ours]
    rows = [
        (page.hand_id, sequence, *move)
        for page in pages
        for sequence, move in enumerate(page.moves, page.first_sequence)
    ]
    if rows:
        sql.run(_APPEND, rows)
    for page in pages:
        if page.ends_hand:
            services.end_hand(page.hand_id)
    return {page.hand_id for page in pages}
