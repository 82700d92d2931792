"""A table's rows, read for the process that holds it."""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts import sql
from games.tables import leases, services
from games.tables.archive import load_plays, with_faces
from games.tables.hosts import host_of
from games.tables.journal import FencedError
from games.tables.messages import RefusedError
from games.tables.models import Hand, Seat, Table
from games.tables.play import Play


@dataclass(frozen=True)
class Snapshot:
    table: Table
    seats: list[Seat]
    host: dict[str, Any]
    play: Play | None
    onlookers: Set[int] = frozenset()

    @cached_property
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
                seats[index] = marked
                # Assigning it would make a cycle, which only a full collection frees.
                Seat.user.field.set_cached_value(marked, seat.user)
        return replace(self, seats=seats)


class ClosedError(Exception):
    """The table is closed, or never was."""


class Glance(NamedTuple):
    """Enough of an open table to tell whether it needs reading."""

    version: int
    epoch: int
    is_held: bool

    def matches(self, table: Table) -> bool:
        return self.version <= table.version and self.epoch <= table.epoch


def take_over(holder: str, table_ids: Sequence[int]) -> list[Snapshot | Exception]:
    """Make tables this process's own. One that is a living other's gives `FencedError`."""
    claims = _claim(holder, table_ids)
    read = _read({table: None for table in claims if isinstance(table, Table)})
    for table, snapshot in read.items():
        if (play := snapshot.play) and play.is_over and table.is_playing:
            services.end_hand(play.terms.pk)  # the last holder died in the final pause
    return [read[claim] if isinstance(claim, Table) else claim for claim in claims]


def refresh(lasts: Sequence[Snapshot]) -> list[Snapshot | Exception]:
    """One whose rows have not changed is given back as it is."""
    found = services.with_hands([last.table.pk for last in lasts])
    tables = {table.pk: table for table in found if table.is_open}
    latest = [_compare(last, tables.get(last.table.pk)) for last in lasts]
    pairs = zip(latest, lasts, strict=True)
    read = _read({each: last.play for each, last in pairs if isinstance(each, Table)})
    return [read[each] if isinstance(each, Table) else each for each in latest]


def open_tables() -> dict[int, Glance]:
    living = leases.living()
    return {pk: Glance(version, epoch, holder in living) for pk, version, epoch, holder in _open()}


def _compare(last: Snapshot, table: Table | None) -> Snapshot | Table | Exception:
    """The table, if it needs reading again."""
    if table is None:
        return ClosedError()
    if table.epoch != last.table.epoch:
        return FencedError()
    return last if table.version == last.table.version else table


@transaction.atomic
def _claim(holder: str, table_ids: Sequence[int]) -> list[Table | Exception]:
    found = {key: table for key, table in services.lock_all(table_ids).items() if table.is_open}
    others = leases.living() - {holder}
    free = {key: table for key, table in found.items() if table.holder not in others}
    if resumed := [table for table in free.values() if table.epoch]:
        now = timezone.now()
        Table.objects.filter(pk__in=[table.pk for table in resumed]).update(resumed_at=now)
        Seat.objects.filter(table__in=resumed).update(is_present=False)
        for table in resumed:
            table.resumed_at = now
    for table in free.values():
        table.holder, table.epoch = holder, table.epoch + 1
    sql.update(list(free.values()), "holder", "epoch")
    return [
        free.get(key) or (FencedError() if key in found else ClosedError()) for key in table_ids
    ]


def _read(known: Mapping[Table, Play | None]) -> dict[Table, Snapshot]:
    """A table keeps the play that it has, if that is still its hand."""
    if not known:
        return {}
    plays = {play.terms.pk: play for play in known.values() if play}
    hands = {t: t.hand for t in known if t.hand and t.hand.status != Hand.Status.VOID}
    if unread := [hand for hand in hands.values() if hand.pk not in plays]:
        plays |= {play.terms.pk: play for play in load_plays(unread)}
    seats: dict[int, list[Seat]] = {table.pk: [] for table in known}
    for seat in _seats(seats):
        seats[seat.table_id].append(seat)
    described: dict[Table, dict[str, Any]] = {}
    for host in set(map(host_of, known)):
        described |= host.describe([table for table in known if host_of(table) is host])
    return {
        table: Snapshot(
            table,
            seats[table.pk],
            described[table],
            plays[hands[table].pk] if table in hands else None,
            host_of(table).onlookers(table),
        )
        for table in known
    }


@sql.prepared
def _seats(table_ids: Collection[int]) -> Iterable[Seat]:
    return with_faces(Seat.objects.filter(table__in=table_ids))


@sql.prepared
def _open() -> Iterable[tuple[int, int, int, str]]:
    return Table.objects.filter(is_open=True).values_list("pk", "version", "epoch", "holder")
