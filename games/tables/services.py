"""Changes to a table's rows. The process that holds the table is woken to read them."""

import secrets
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any, Literal, NamedTuple

from django.db import connection, transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import sql
from accounts.wallets import ledger
from games.mahjong.rules import Rules
from games.tables.hosts import HOSTS, host_of
from games.tables.models import Hand, Participant, Seat, Table

_MARKS = {
    "present": {"is_present": True, "is_leaving": False},  # coming back takes back a wish to leave
    "absent": {"is_present": False},
    "ready": {"is_ready": True},
}

table_changed = Signal()
"""Sent with `table_id`, after the commit, from whichever thread made the change."""


class AlreadySeatedError(Exception):
    """The player has a seat that they cannot simply walk away from. The message says what to do."""

    def __init__(self, table: Table) -> None:
        if not host_of(table).is_among_friends:
            super().__init__(_("Your hand is still in play."))
        elif table.hand_id is None:
            super().__init__(_("You are the host of a friend room. Leave it first."))
        else:
            super().__init__(
                _("Your friend match is not over. Play it out, or vote to dissolve it in its menu.")
            )
        self.table = table


class Opening(NamedTuple):
    """A hand that is about to start, and its players, who are already seated."""

    hand: Hand
    players: Sequence[Participant]


class Mark(NamedTuple):
    """What a table's holder has learned of one of its people."""

    table_id: int
    user_id: int
    state: Literal["present", "absent", "ready"]


def lock(table_id: int) -> Table:
    return lock_all([table_id])[table_id]


def lock_all(table_ids: Collection[int]) -> dict[int, Table]:
    """Every change to a table's seats or hand starts here."""
    if connection.features.has_select_for_update:
        _lock(table_ids)  # apart, as a query that had waited would join the hand as it was before
    return {table.pk: table for table in with_hands(table_ids)}


@sql.prepared
def with_hands(table_ids: Collection[int]) -> Iterable[Table]:
    return Table.objects.filter(pk__in=table_ids).select_related("hand")


def seats_at(table_ids: Collection[int]) -> dict[int, list[Seat]]:
    seats: dict[int, list[Seat]] = {table_id: [] for table_id in table_ids}
    for seat in _seats_at(table_ids):
        seats[seat.table_id].append(seat)
    return seats


def seats_of(user_ids: Collection[int]) -> dict[tuple[int, int | None], Seat]:
    """By table and account."""
    return {(seat.table_id, seat.user_id): seat for seat in _seats_of(user_ids)}


def touch(*table_ids: int) -> None:
    sql.run("UPDATE tables_table SET version = version + 1 WHERE id IN (%s)", table_ids)
    for table_id in table_ids:
        transaction.on_commit(partial(table_changed.send, Table, table_id=table_id))


def first_dealer(rules: Rules, size: int) -> int:
    return secrets.randbelow(size) if rules.first_dealer is None else rules.first_dealer


def opening(table: Table, rules: Rules, players: Sequence[Participant], **terms: Any) -> Opening:
    return Opening(Hand(table=table, variant=rules.id, options=asdict(rules), **terms), players)


def start_hand(table: Table, rules: Rules, players: Sequence[Participant], **terms: Any) -> Hand:
    [hand] = start_hands([opening(table, rules, players, **terms)])
    return hand


@transaction.atomic(savepoint=False)
def start_hands(openings: Sequence[Opening]) -> list[Hand]:
    hands = [each.hand for each in openings]
    sql.insert(hands)
    for hand, players in openings:
        hand.table.hand_id = hand.pk  # not the instance, which would make a cycle
        for player in players:
            player.hand_id = hand.pk
    sql.insert([player for each in openings for player in each.players])
    sql.update([hand.table for hand in hands], "hand")
    table_ids = [hand.table_id for hand in hands]
    sql.run("UPDATE tables_seat SET is_ready = FALSE WHERE table_id IN (%s)", table_ids)
    touch(*table_ids)
    return hands


def end_hand(hand_id: int) -> None:
    sql.run(
        "UPDATE tables_hand SET status = 'ended', ended_at = %s"
        " WHERE id = %s AND status = 'playing'",
        timezone.now(),
        hand_id,
    )


@transaction.atomic
def void_hand(table: Table) -> None:
    """Call off the hand in play. The table is locked, so no move can follow."""
    assert table.hand is not None
    table.hand.status, table.hand.ended_at = Hand.Status.VOID, timezone.now()
    table.hand.save(update_fields=["status", "ended_at"])
    table.hand.journal.all().delete()
    touch(table.pk)


@transaction.atomic
def close(table: Table) -> None:
    table.seats.all().delete()
    table.is_open = False
    table.save(update_fields=["is_open"])
    touch(table.pk)


@transaction.atomic
def mark(marks: Sequence[Mark]) -> list[Seat | None]:
    """The holder is handed each seat, and so need not be woken. Nobody is ready during a hand."""
    tables = lock_all({each.table_id for each in marks})
    seats = seats_of([each.user_id for each in marks])
    marked: list[Seat | None] = []
    changed = set()
    for table_id, user_id, state in marks:
        table, values = tables[table_id], _MARKS[state]
        seat = None if state == "ready" and table.is_playing else seats.get((table_id, user_id))
        if seat and not values.items() <= vars(seat).items():
            vars(seat).update(values)
            changed.add(seat)
            if host_of(table).describes_seats:
                touch(table_id)
            _tell_host(table)
        marked.append(seat)
    sql.update(list(changed), "is_present", "is_leaving", "is_ready")
    return marked


@transaction.atomic
def restart() -> None:
    """The site is back after a stop. Nobody is to blame for the gap."""
    tables = Table.objects.select_for_update().filter(is_open=True).order_by("pk")
    Table.objects.filter(pk__in=tables.values("pk")).update(resumed_at=timezone.now())
    for host in HOSTS.values():
        host.restarted()


@transaction.atomic
def leave(table_id: int, user_id: int) -> None:
    """Give up a seat, or if the host will not free it yet, leave it to auto play."""
    table = lock(table_id)
    if not host_of(table).release(table, user_id):
        table.seats.filter(user=user_id).update(is_leaving=True, is_ready=False, is_present=False)
    touch(table_id)
    _tell_host(table)


def make_free(user_id: int) -> None:
    """Get a player ready to sit elsewhere, and keep them so until the caller's transaction ends."""
    table = Table.objects.seating(user_id)
    if not (table or connection.features.has_select_for_update):
        return  # there can be no other transaction
    with transaction.atomic():
        if table:
            leave(table.pk, user_id)
        ledger.lock([user_id])  # as everything that seats a player does
        if table := Table.objects.seating(user_id):
            raise AlreadySeatedError(table)


def _tell_host(table: Table) -> None:
    transaction.on_commit(lambda: host_of(table).seats_changed(table), robust=True)


@sql.prepared
def _lock(table_ids: Collection[int]) -> Iterable[int]:
    tables = Table.objects.select_for_update().filter(pk__in=table_ids).order_by("pk")
    return tables.values_list("pk", flat=True)


@sql.prepared
def _seats_at(table_ids: Collection[int]) -> Iterable[Seat]:
    return Seat.objects.filter(table__in=table_ids)


@sql.prepared
def _seats_of(user_ids: Collection[int]) -> Iterable[Seat]:
    return Seat.objects.filter(user__in=user_ids)
