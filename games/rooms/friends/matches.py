"""The course of a match: what follows by itself from any change to a room."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import sql
from accounts.door.models import Maintenance
from accounts.sanctions.checks import shut_out
from games.rooms import queue
from games.rooms.friends.models import FRIENDS, TIME_TO_VOTE, FriendRoom, SeatClaim
from games.tables import leases
from games.tables import services as tables
from games.tables.models import Hand, Seat, Table

ABANDONED_AFTER = timedelta(hours=1)
CODE_KEPT_FOR = timedelta(days=7)
_NOTE_ACTIVITY_EVERY = timedelta(minutes=1)


class RoomError(Exception):
    """Something that cannot be done in a room. The message is for the player."""


@contextmanager
def changing(room_id: int) -> Iterator[FriendRoom]:
    """An open room, locked. Afterwards the match moves on if it can, and its table is told."""
    last_open = leases.last_open()
    with transaction.atomic():
        room = _lock(room_id)
        if room.ending:
            raise RoomError(_("This room has finished."))
        room.active_at = timezone.now()
        yield room
        room.save()
        tables.touch(room_id)
        _move_on(room, last_open)


@transaction.atomic
def advance(room_id: int) -> None:
    """Safe to run at any time."""
    last_open = leases.last_open()  # first, or the site could come back between the two reads
    _move_on(_lock(room_id), last_open)


def end(room: FriendRoom, ending: FriendRoom.Ending) -> None:
    """The room is locked. An unfinished hand is void."""
    if room.table.is_playing:
        tables.void_hand(room.table)
    tables.close(room.table)
    room.ballots.all().delete()
    room.claims.all().delete()
    room.ending, room.vote_opened_at, room.active_at = ending, None, timezone.now()
    room.save()


def note_activity(rooms: Q) -> None:
    stale = timezone.now() - _NOTE_ACTIVITY_EVERY
    due = FriendRoom.objects.filter(rooms, table__is_open=True, active_at__lt=stale)
    if due.exists():
        due.update(active_at=timezone.now())


def restart_clocks() -> None:
    """Time in which the site was down is neither silence nor absence."""
    rooms = FriendRoom.objects.filter(table__host=FRIENDS, table__is_open=True)
    rooms.update(active_at=timezone.now())
    rooms.exclude(vote_opened_at=None).update(vote_opened_at=timezone.now())


def rooms_to_advance() -> list[int]:
    if not _an_open_table():
        return []
    now = timezone.now()
    seats = Seat.objects.filter(table=OuterRef("pk"))
    note_activity(Q(Exists(seats.filter(is_present=True))))
    is_full = Exists(seats.filter(position=OuterRef("table__size") - 1))
    undecided = seats.filter(bot="", is_ready=False, is_leaving=False)
    may_deal = is_full & Exists(seats.filter(is_ready=True)) & ~Exists(undecided)
    seat_granted = Exists(SeatClaim.objects.filter(room=OuterRef("pk"), is_granted=True))
    rooms = FriendRoom.objects.filter(table__host=FRIENDS, table__is_open=True)
    due = rooms.annotate(dealt=Count("table__hands")).filter(
        ~Q(table__hand__status__in=Hand.UNSETTLED) & (may_deal | seat_granted | Q(hands=F("dealt")))
        | Q(vote_opened_at__lte=now - TIME_TO_VOTE)
        | Q(active_at__lte=now - ABANDONED_AFTER)
    )
    return list(due.values_list("pk", flat=True))


def free_old_codes() -> None:
    """SQLite would answer `code__isnull` by reading every room, and not from the index."""
    old = FriendRoom.objects.filter(code__gt="", active_at__lt=timezone.now() - CODE_KEPT_FOR)
    old.exclude(ending="").update(code=None)


@sql.prepared
def _an_open_table() -> Iterable[int]:
    return Table.objects.filter(host=FRIENDS, is_open=True).values_list("pk", flat=True)[:1]


def _lock(room_id: int) -> FriendRoom:
    table = tables.lock(room_id)
    room = FriendRoom.objects.get(table=table)
    room.table = table
    return room


def _move_on(room: FriendRoom, now: datetime) -> None:
    if room.ending:
        return
    table = room.table
    _drop_claims_to_manned_seats(room)
    if table.is_idle and table.hands.count() == room.hands:
        end(room, FriendRoom.Ending.FINISHED)
    elif room.vote_closes_at and room.vote_closes_at <= now:  # silence counts as yes
        end(room, FriendRoom.Ending.DISSOLVED)
    elif room.active_at <= now - ABANDONED_AFTER:
        end(room, FriendRoom.Ending.ABANDONED)
    elif table.is_idle:
        _return_seats(room)
        _deal_if_ready(room)


def _drop_claims_to_manned_seats(room: FriendRoom) -> None:
    manned = room.table.seats.filter(is_present=True).values("position")
    dropped, _by_model = room.claims.filter(position__in=manned).delete()
    if dropped:
        tables.touch(room.pk)


def _return_seats(room: FriendRoom) -> None:
    """A claim lapses if its maker has meanwhile sat down to another game."""
    for claim in room.claims.filter(is_granted=True):
        seat = room.table.seats.get(position=claim.position)
        with suppress(tables.AlreadySeatedError):
            tables.make_free(claim.user_id)
            queue.cancel(claim.user_id)
            if room.host_id == seat.user_id:
                room.host_id = claim.user_id
            seat.user_id, seat.is_ready, seat.is_leaving = claim.user_id, False, False
            seat.save()
            room.announce(FriendRoom.News.SEAT_RETURNED, claim.user_id)
            room.save()
        claim.delete()
        tables.touch(room.pk)


def _are_ready(seats: Sequence[Seat]) -> bool:
    """Nobody waits for a player who is shut out: auto play has their seat."""
    awaited = (seat for seat in seats if not (seat.bot or seat.is_ready))
    return any(seat.is_ready for seat in seats) and all(
        seat.is_leaving and seat.user_id and shut_out(seat.user_id) for seat in awaited
    )


def _deal_if_ready(room: FriendRoom) -> None:
    table, rules = room.table, room.rules
    seats = list(table.seats.all())
    if len(seats) == table.size and _are_ready(seats) and not Maintenance.current().is_on:
        dealer = table.hand.next_dealer if table.hand else None
        tables.start_hand(
            table,
            rules,
            [seat.participant() for seat in seats],
            dealer=tables.first_dealer(rules, table.size) if dealer is None else dealer,
            turn_seconds=room.timer,
            claim_seconds=room.timer,
        )
