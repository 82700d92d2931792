"""Deciding who is dealt in next, in one room."""

import logging
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts import sql
from accounts.browsers import browsers_of
from games.rooms import online
from games.rooms.admission import barred_among
from games.rooms.batches import in_batches
from games.rooms.dealing import deal
from games.rooms.models import GOLD, TABLE_SIZE, GoldTable, Room, Ticket
from games.rooms.parties import Group, Party, form_groups
from games.tables import leases
from games.tables import services as tables
from games.tables.database import is_outage
from games.tables.models import Hand, Seat, Table

logger = logging.getLogger(__name__)

TIME_TO_ASK = timedelta(seconds=20)
"""How long after a hand its players keep their seats without asking for another."""
TIME_TO_MERGE = timedelta(seconds=30)
WELL_UNDER_WAY = timedelta(seconds=20)


def ask_by(table: Table) -> datetime | None:
    if not (table.hand and table.hand.ended_at):
        return None
    return max(table.hand.ended_at, table.resumed_at or table.hand.ended_at) + TIME_TO_ASK


def match_all() -> None:
    """A bug in one room holds up no other."""
    for room_id in {*_rooms_with_queues(), *_rooms_of_idle_tables()}:
        try:
            match(room_id)
        except Exception as error:
            if is_outage(error):
                raise
            logger.exception("Room %s could not be matched", room_id)


def match(room_id: int) -> None:
    """Deal every table that is due. It is safe to run at any time, and twice at once."""
    [room] = _room(room_id)
    last_open = leases.last_open()
    parties = [*_parties_at_tables(room, last_open), *_parties_in_queue(room, last_open)]
    due = []
    for group in form_groups(_with_browsers(parties), timezone.now()):
        if not group.is_ready:
            continue
        if group.is_full or (room.bot and _has_waited_enough(room, group)):
            due.append(group)
        elif not room.bot:
            for party in group.parties:
                if party.table_id is not None:
                    _send_to_queue(room, party.table_id, party)
    in_batches(partial(deal, room), due)


def _with_browsers(parties: list[Party]) -> list[Party]:
    """They matter only to those who will share a table."""
    whole = [party for party in parties if len(party.people) == TABLE_SIZE]
    short = [party for party in parties if len(party.people) < TABLE_SIZE]
    used = browsers_of(user_id for party in short for user_id in party.people) if short else {}
    return whole + [
        party._replace(browsers=frozenset().union(*(used[user_id] for user_id in party.people)))
        for party in short
    ]


def _has_waited_enough(room: Room, group: Group) -> bool:
    now = timezone.now()
    if (now - group.since).total_seconds() < room.bot_wait_seconds:
        return not online.anybody_besides(group)
    return not (group.is_patient(now) and _could_merge_soon(room, group))


def _could_merge_soon(room: Room, group: Group) -> bool:
    """Hands rarely end together, so a table between hands waits for one that is well under way."""
    free = TABLE_SIZE - len(group.people)
    return bool(_a_table_in_play(room.pk, group.since - WELL_UNDER_WAY, free))


def _parties_in_queue(room: Room, last_open: datetime) -> Iterator[Party]:
    tickets, attended_since = _tickets(room.pk), timezone.now() - Ticket.AWAY_AFTER
    waiting = {user_id: since for user_id, since, seen in tickets if seen >= attended_since}
    unwelcome, dropped_before = barred_among(room, waiting), last_open - Ticket.DROPPED_AFTER
    if unwelcome or any(seen < dropped_before for _user_id, _since, seen in tickets):
        room.tickets.filter(Q(seen_at__lt=dropped_before) | Q(user__in=unwelcome)).delete()
    for user_id, since in waiting.items():
        if user_id not in unwelcome:
            yield Party(frozenset([user_id]), since, timedelta(seconds=room.bot_wait_seconds))


def _parties_at_tables(room: Room, last_open: datetime) -> Iterator[Party]:
    idle = {table.pk: table for table in _idle_tables_in(room.pk)}
    seats = tables.seats_at(idle)
    unwelcome = _unwelcome(room, [seat for at_table in seats.values() for seat in at_table])
    for table in idle.values():
        people = [seat for seat in seats[table.pk] if seat.user_id]
        if not people or _going(table, people, unwelcome, last_open):
            people = _clear_table(room, table.pk, last_open)
        if any(seat.is_present for seat in people) and (deadline := ask_by(table)):
            user_ids = frozenset(seat.user_id for seat in people if seat.user_id)
            is_ready = all(map(_wants_hand, people))
            yield Party(user_ids, deadline - TIME_TO_ASK, TIME_TO_MERGE, table.pk, is_ready)


@transaction.atomic
def _clear_table(room: Room, table_id: int, last_open: datetime) -> list[Seat]:
    """Unseat those who will not play the next hand, and return the others."""
    table = tables.lock(table_id)
    if not (table.is_open and table.is_idle):
        return []
    people = [seat for seat in tables.seats_at([table_id])[table_id] if seat.user_id]
    going = _going(table, people, _unwelcome(room, people), last_open)
    if len(going) == len(people):
        tables.close(table)
    elif going:
        Seat.objects.filter(pk__in=[seat.pk for seat in going]).delete()
        tables.touch(table.pk)
    return [seat for seat in people if seat not in going]


def _unwelcome(room: Room, seats: Iterable[Seat]) -> set[int]:
    """Until they ask for a hand, they may stay and look at the last."""
    return barred_among(room, [seat.user_id for seat in seats if seat.user_id and seat.is_ready])


def _going(
    table: Table, people: Iterable[Seat], unwelcome: Collection[int], last_open: datetime
) -> list[Seat]:
    is_late = (deadline := ask_by(table)) and last_open >= deadline
    return [
        seat
        for seat in people
        if seat.is_leaving or seat.user_id in unwelcome or (is_late and not _wants_hand(seat))
    ]


def _wants_hand(seat: Seat) -> bool:
    return seat.is_ready and seat.is_present


@transaction.atomic
def _send_to_queue(room: Room, table_id: int, party: Party) -> None:
    """With no bots to fill it, a short table may wait long, and the queue is the place for that."""
    if (table := tables.lock(table_id)).is_idle:
        Ticket.objects.bulk_create(
            Ticket(user_id=seat.user_id, room=room, taken_at=party.since)
            for seat in table.seats.all()
            if seat.user_id in party.people
        )
        tables.close(table)


def _open_tables() -> QuerySet[Table]:
    return Table.objects.filter(host=GOLD, is_open=True)


def _is_in(room_id: int) -> Exists:
    """A join would let the database start from every table that the room has ever had."""
    return Exists(GoldTable.objects.filter(table=OuterRef("pk"), room=room_id))


@sql.prepared
def _room(room_id: int) -> Iterable[Room]:
    return Room.objects.filter(pk=room_id)


@sql.prepared
def _rooms_with_queues() -> Iterable[int]:
    return Ticket.objects.values_list("room", flat=True).distinct()


@sql.prepared
def _rooms_of_idle_tables() -> Iterable[int]:
    idle = _open_tables().exclude(hand__status__in=Hand.UNSETTLED)
    return idle.values_list("gold__room", flat=True).distinct()


@sql.prepared
def _idle_tables_in(room_id: int) -> Iterable[Table]:
    idle = _open_tables().exclude(hand__status__in=Hand.UNSETTLED)
    return idle.filter(_is_in(room_id)).select_related("hand")


@sql.prepared
def _a_table_in_play(room_id: int, dealt_by: datetime, most_people: int) -> Iterable[int]:
    in_play = _open_tables().filter(
        _is_in(room_id), hand__status__in=Hand.UNSETTLED, hand__dealt_at__lte=dealt_by
    )
    counted = in_play.alias(people=Count("seats", filter=Q(seats__is_present=True)))
    return counted.filter(people__gt=0, people__lte=most_people).values_list("pk", flat=True)[:1]


@sql.prepared
def _tickets(room_id: int) -> Iterable[tuple[int, datetime, datetime]]:
    return Ticket.objects.filter(room=room_id).values_list("user", "taken_at", "seen_at")
