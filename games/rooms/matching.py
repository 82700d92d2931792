"""Deciding who is dealt in next, in one room."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from accounts.browsers import browsers_of
from games.rooms import online
from games.rooms.admission import barred
from games.rooms.dealing import deal
from games.rooms.models import GOLD, TABLE_SIZE, Room, Ticket
from games.rooms.parties import Group, Party, form_groups
from games.tables import leases
from games.tables import services as tables
from games.tables.models import Hand, Seat, Table

TIME_TO_ASK = timedelta(seconds=20)
"""How long after a hand its players keep their seats without asking for another."""
TIME_TO_MERGE = timedelta(seconds=30)
WELL_UNDER_WAY = timedelta(seconds=20)


def ask_by(table: Table) -> datetime | None:
    if not (table.hand and table.hand.ended_at):
        return None
    return max(table.hand.ended_at, table.resumed_at or table.hand.ended_at) + TIME_TO_ASK


def rooms_to_match() -> set[int]:
    queued = Ticket.objects.values_list("room", flat=True).distinct()
    return {*queued, *_idle_tables().values_list("gold__room", flat=True).distinct()}


def match(room_id: int) -> None:
    """Deal every table that is due. It is safe to run at any time, and twice at once."""
    room = Room.objects.prefetch_related("steps").get(pk=room_id)
    last_open = leases.last_open()
    parties = [*_parties_at_tables(room, last_open), *_parties_in_queue(room, last_open)]
    for group in form_groups(_with_browsers(parties), timezone.now()):
        if not group.is_ready:
            continue
        if group.is_full or (room.bot and _has_waited_enough(room, group)):
            deal(room, group)
        elif not room.bot:
            for party in group.parties:
                _send_to_queue(room, party)


def _with_browsers(parties: list[Party]) -> list[Party]:
    used = browsers_of(user_id for party in parties for user_id in party.people)
    return [
        party._replace(browsers=frozenset().union(*(used[user_id] for user_id in party.people)))
        for party in parties
    ]


def _has_waited_enough(room: Room, group: Group) -> bool:
    now = timezone.now()
    if (now - group.since).total_seconds() < room.bot_wait_seconds:
        return not online.anybody_besides(group)
    return not (group.is_patient(now) and _could_merge_soon(room, group))


def _could_merge_soon(room: Room, group: Group) -> bool:
    """Hands rarely end together, so a table between hands waits for one that is well under way."""
    under_way = Table.objects.filter(
        gold__room=room,
        is_open=True,
        hand__status__in=Hand.UNSETTLED,
        hand__dealt_at__lte=group.since - WELL_UNDER_WAY,
    )
    people = Count("seats", filter=Q(seats__is_present=True))
    free = TABLE_SIZE - len(group.people)
    return under_way.annotate(people=people).filter(people__gt=0, people__lte=free).exists()


def _idle_tables() -> QuerySet[Table]:
    return Table.objects.filter(host=GOLD, is_open=True).exclude(hand__status__in=Hand.UNSETTLED)


def _parties_in_queue(room: Room, last_open: datetime) -> Iterator[Party]:
    waiting = dict(room.tickets.attended().values_list("user", "taken_at"))
    unwelcome = barred(room, waiting)
    abandoned = Q(seen_at__lt=last_open - Ticket.DROPPED_AFTER)
    room.tickets.filter(abandoned | Q(user__in=unwelcome)).delete()
    for user_id, since in waiting.items():
        if user_id not in unwelcome:
            yield Party(frozenset([user_id]), since, timedelta(seconds=room.bot_wait_seconds))


def _parties_at_tables(room: Room, last_open: datetime) -> Iterator[Party]:
    for table_id in _idle_tables().filter(gold__room=room).values_list("pk", flat=True):
        if party := _clear_table(room, table_id, last_open):
            yield party


@transaction.atomic
def _clear_table(room: Room, table_id: int, last_open: datetime) -> Party | None:
    """Unseat those who will not play the next hand, and return the others, if any is there."""
    table = tables.lock(table_id)
    if not (table.is_open and table.is_idle and (deadline := ask_by(table))):
        return None
    seats = {seat.user_id: seat for seat in table.seats.all() if seat.user_id is not None}
    going = barred(room, [user_id for user_id, seat in seats.items() if seat.is_ready])
    for user_id, seat in seats.items():
        if seat.is_leaving or (last_open >= deadline and not _wants_hand(seat)):
            going.add(user_id)
    staying = {user_id: seat for user_id, seat in seats.items() if user_id not in going}
    if not staying:
        tables.close(table)
    elif going:
        table.seats.filter(user__in=going).delete()
        tables.touch(table.pk)
    if not any(seat.is_present for seat in staying.values()):
        return None
    is_ready = all(map(_wants_hand, staying.values()))
    return Party(frozenset(staying), deadline - TIME_TO_ASK, TIME_TO_MERGE, table.pk, is_ready)


def _wants_hand(seat: Seat) -> bool:
    return seat.is_ready and seat.is_present


@transaction.atomic
def _send_to_queue(room: Room, party: Party) -> None:
    """With no bots to fill it, a short table may wait long, and the queue is the place for that."""
    if party.table_id is not None and (table := tables.lock(party.table_id)).is_idle:
        Ticket.objects.bulk_create(
            Ticket(user_id=seat.user_id, room=room, taken_at=party.since)
            for seat in table.seats.all()
            if seat.user_id in party.people
        )
        tables.close(table)
