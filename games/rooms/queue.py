"""Waiting for a table."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts import sql
from accounts.door.checks import check_dealing, check_player
from games.rooms import tasks
from games.rooms.admission import Bar, Standing, standing_of
from games.rooms.models import TABLE_SIZE, Room, Ticket, Waiver
from games.tables import services as tables

_NOTE_ATTENDANCE_EVERY = timedelta(seconds=1)
_TAKE_TICKET = """
    INSERT INTO rooms_ticket AS kept (user_id, room_id, taken_at, seen_at) VALUES (%s, %s, %s, %s)
    ON CONFLICT (user_id) DO UPDATE SET
        room_id = excluded.room_id,
        seen_at = excluded.seen_at,
        taken_at = CASE kept.room_id
            WHEN excluded.room_id THEN kept.taken_at ELSE excluded.taken_at END
"""


class BarredError(Exception):
    def __init__(self, bar: Bar) -> None:
        super().__init__(bar)
        self.bar = bar


@transaction.atomic
def join(user_id: int, room: Room, standing: Standing | None = None) -> None:
    """Take a ticket, in place of any other ticket, or of a seat that can be given up."""
    tables.make_free(user_id)
    check_player(user_id, for_gold=True)
    check_dealing()
    if bar := (standing or standing_of(user_id)).bar_from(room):
        raise BarredError(bar)
    now = timezone.now()
    sql.run("DELETE FROM rooms_waiver WHERE user_id = %s AND room_id <> %s", user_id, room.pk)
    sql.run(_TAKE_TICKET, user_id, room.pk, now, now)
    transaction.on_commit(lambda: tasks.ticket_taken(room.pk), robust=True)


@transaction.atomic
def step_down(user_id: int) -> None:
    """Move to the queue of the room below, if that is on offer."""
    ticket = Ticket.objects.filter(user=user_id).select_related("room").first()
    if ticket and (room := ticket.room_below()):
        tables.make_free(user_id)  # the wallet is locked before the waiver, as in a deal
        Waiver(user_id=user_id, room=room).save()
        join(user_id, room)


def attend(user_id: int) -> Ticket | None:
    """The player's ticket, which is kept alive by asking."""
    ticket, now = next(iter(_ticket_of(user_id)), None), timezone.now()
    if ticket and now - ticket.seen_at >= _NOTE_ATTENDANCE_EVERY:
        sql.run("UPDATE rooms_ticket SET seen_at = %s WHERE user_id = %s", now, user_id)
    return ticket


def cancel(user_id: int) -> None:
    Ticket.objects.filter(user=user_id).delete()


def waiting_in(room: Room) -> int:
    """Counted only up to a table's worth."""
    return len(_first_waiting(room.pk, timezone.now() - Ticket.AWAY_AFTER))


@sql.prepared
def _ticket_of(user_id: int) -> Iterable[Ticket]:
    return Ticket.objects.filter(user=user_id).select_related("room")


@sql.prepared
def _first_waiting(room_id: int, seen_since: datetime) -> Iterable[int]:
    tickets = Ticket.objects.filter(room=room_id, seen_at__gte=seen_since)
    return tickets.values_list("pk", flat=True)[:TABLE_SIZE]
