"""A table's rows, read for the process that holds it."""

from collections.abc import Set
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F

from games.tables import services
from games.tables.archive import load_play
from games.tables.hosts import host_of
from games.tables.models import Hand, Seat, Table
from games.tables.play import Play


class Snapshot(NamedTuple):
    table: Table
    seats: list[Seat]
    host: dict[str, Any]
    play: Play | None
    onlookers: Set[int] = frozenset()

    @property
    def positions(self) -> dict[int, int]:
        """Each seated person's, by user id."""
        return {seat.user_id: seat.position for seat in self.seats if seat.user_id is not None}


@transaction.atomic
def take_over(table_id: int) -> Snapshot | None:
    """Make an open table this process's own."""
    if not Table.objects.filter(pk=table_id, is_open=True).update(epoch=F("epoch") + 1):
        return None
    Seat.objects.filter(table=table_id).update(is_present=False)
    snapshot = _read(Table.objects.select_related("hand").get(pk=table_id), None)
    table, play = snapshot.table, snapshot.play
    if play and play.is_over and table.is_playing:  # the last owner died in the final pause
        services.end_hand(table, play.terms.pk)
    return snapshot


def refresh(last: Snapshot) -> Snapshot | None:
    """The table as it is now, or None if it is closed or no longer ours."""
    ours = Table.objects.filter(pk=last.table.pk, epoch=last.table.epoch, is_open=True)
    table = ours.select_related("hand").first()
    if table is None:
        return None
    return last if table.version == last.table.version else _read(table, last.play)


def open_versions() -> dict[int, int]:
    return dict(Table.objects.filter(is_open=True).values_list("pk", "version"))


def _read(table: Table, play: Play | None) -> Snapshot:
    hand = table.hand
    if hand is None or hand.status == Hand.Status.VOID:
        play = None
    elif play is None or play.terms.pk != hand.pk:
        play = load_play(hand)
    seats = list(table.seats.select_related("user"))
    host = host_of(table)
    return Snapshot(table, seats, host.describe(table), play, host.onlookers(table))
