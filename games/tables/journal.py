"""Puts moves on disk before anybody is told of them, one commit for many tables."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import connection, transaction

from accounts import sql
from games.tables import services
from games.tables.models import Table
from games.tables.play import Move

# CROSS keeps SQLite from starting with every hand that is in play.
_FENCE = """
    SELECT t.hand_id, t.epoch FROM tables_table t CROSS JOIN tables_hand h
    WHERE t.id IN (%s) AND h.id = t.hand_id AND h.status = 'playing' ORDER BY t.id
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


@transaction.atomic
def commit(pages: Sequence[Page]) -> list[FencedError | None]:
    """Write the pages whose tables are still ours."""
    lock = "FOR UPDATE" if connection.features.has_select_for_update else ""
    ours = set(sql.run(_FENCE + lock, [page.table.pk for page in pages]))
    rows: list[tuple[object, ...]] = []
    outcomes: list[FencedError | None] = []
    for table, hand_id, first_sequence, moves, ends_hand in pages:
        if is_ours := (hand_id, table.epoch) in ours:
            rows += [(hand_id, number, *move) for number, move in enumerate(moves, first_sequence)]
            if ends_hand:
                services.end_hand(hand_id)
        outcomes.append(None if is_ours else FencedError())
    if rows:
        sql.run(_APPEND, rows)
    return outcomes
