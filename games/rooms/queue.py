"""Waiting for a table."""

from django.db import transaction
from django.utils import timezone

from accounts.wallets import ledger
from games.rooms import tasks
from games.rooms.admission import Bar, standing_of
from games.rooms.models import GOLD, Room, Ticket
from games.tables import services as tables
from games.tables.models import Seat


class AlreadySeatedError(Exception):
    """The player has a seat that they cannot simply walk away from."""


class BarredError(Exception):
    def __init__(self, bar: Bar) -> None:
        super().__init__(bar)
        self.bar = bar


@transaction.atomic
def join(user_id: int, room: Room) -> None:
    """Take a ticket, in place of any other ticket, or of a seat between gold hands."""
    seat = Seat.objects.filter(user=user_id)
    if sitting := seat.filter(table__host=GOLD).first():
        tables.leave(sitting.table_id, user_id)
    ledger.lock([user_id])  # as a deal does, so that no seat appears after this check
    if seat.exists():
        raise AlreadySeatedError
    if bar := standing_of(user_id).bar_from(room):
        raise BarredError(bar)
    Ticket.objects.filter(user=user_id).exclude(room=room).delete()
    Ticket.objects.update_or_create(
        user_id=user_id, room=room, defaults={"seen_at": timezone.now()}
    )
    transaction.on_commit(lambda: tasks.match_room.delay(room.pk), robust=True)


def attend(user_id: int) -> Ticket | None:
    """The player's ticket, which is kept alive by asking."""
    ticket = Ticket.objects.filter(user=user_id)
    ticket.update(seen_at=timezone.now())
    return ticket.select_related("room").first()


def cancel(user_id: int) -> None:
    Ticket.objects.filter(user=user_id).delete()
