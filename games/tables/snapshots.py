"""A table's rows, read for the process that holds it."""

from collections.abc import Iterable, Set
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts import sql
from games.tables import services
from games.tables.archive import load_play, with_faces
from games.tables.hosts import host_of
from games.tables.journal import FencedError
from games.tables.messages import RefusedError
from games.tables.models import Hand, Lease, Seat, Table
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

    def seat_of(self, user_id: int) -> int:
        if (seat := self.positions.get(user_id)) is None:
            raise RefusedError("illegal", "you are only watching")
        return seat

    def with_marks_of(self, marked: Seat) -> "Snapshot":
        """After the table's own change to a seat. It is a new one, as any other change makes."""
        seats = list(self.seats)
        for index, seat in enumerate(seats):
            if (seat.position, seat.user_id) == (marked.position, marked.user_id):
                marked.user, seats[index] = seat.user, marked
        return self._replace(seats=seats)


class ClosedError(Exception):
    """The table is closed, or never was."""


class Glance(NamedTuple):
    """Enough of an open table to tell whether it needs reading."""

    version: int
    epoch: int
    is_held: bool

    def matches(self, table: Table) -> bool:
        return self.version <= table.version and self.epoch <= table.epoch


def take_over(table_id: int, holder: str) -> Snapshot:
    """Make a table this process's own. Raises `FencedError` if it is a living other's."""
    table = _claim(table_id, holder)
    snapshot = _read(table, None)
    if (play := snapshot.play) and play.is_over and table.is_playing:
        services.end_hand(play.terms.pk)  # the last holder died in the final pause
    return snapshot


def refresh(last: Snapshot) -> Snapshot:
    table = _if_open(services.with_hands([last.table.pk]))
    if table.epoch != last.table.epoch:
        raise FencedError
    return last if table.version == last.table.version else _read(table, last.play)


def open_tables() -> dict[int, Glance]:
    running = set(_running_leases())
    return {pk: Glance(version, epoch, holder in running) for pk, version, epoch, holder in _open()}


@transaction.atomic
def _claim(table_id: int, holder: str) -> Table:
    table = _if_open(services.lock_all([table_id]).values())
    if table.holder not in {"", holder} and Lease.objects.running().filter(pk=table.holder):
        raise FencedError
    if table.epoch:
        table.resumed_at = timezone.now()
        table.save(update_fields=["resumed_at"])
        table.seats.update(is_present=False)
    table.holder, table.epoch = holder, table.epoch + 1
    sql.update([table], "holder", "epoch")
    return table


def _if_open(found: Iterable[Table]) -> Table:
    for table in found:
        if table.is_open:
            return table
    raise ClosedError


def _read(table: Table, play: Play | None) -> Snapshot:
    hand = table.hand
    if hand is None or hand.status == Hand.Status.VOID:
        play = None
    elif play is None or play.terms.pk != hand.pk:
        play = load_play(hand)
    host = host_of(table)
    return Snapshot(table, _seats(table.pk), host.describe(table), play, host.onlookers(table))


@sql.prepared
def _seats(table_id: int) -> Iterable[Seat]:
    return with_faces(Seat.objects.filter(table=table_id))


@sql.prepared
def _running_leases() -> Iterable[str]:
    return Lease.objects.running().values_list("pk", flat=True)


@sql.prepared
def _open() -> Iterable[tuple[int, int, int, str]]:
    return Table.objects.filter(is_open=True).values_list("pk", "version", "epoch", "holder")
