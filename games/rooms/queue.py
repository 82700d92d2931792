"""Waiting for a table."""

from django.db import transaction
from django.utils import timezone

from accounts.door.checks import check_dealing, check_gold_player
from games.rooms import tasks
from games.rooms.admission import Bar, standing_of
from games.rooms.models import Room, Ticket, Waiver
from games.tables import services as tables


class BarredError(Exception):
    def __init__(self, bar: Bar) -> None:
        super().__init__(bar)
        self.bar = bar


@transaction.atomic
def join(user_id: int, room: Room) -> None:
    """Take a ticket, in place of any other ticket, or of a seat that can be given up."""
    tables.make_free(user_id)
    check_gold_player(user_id)
    check_dealing()
    if bar := standing_of(user_id).bar_from(room):
        raise BarredError(bar)
    Waiver.objects.filter(user=user_id).exclude(room=room).delete()
    Ticket.objects.filter(user=user_id).exclude(room=room).delete()
    Ticket.objects.update_or_create(
        user_id=user_id, room=room, defaults={"seen_at": timezone.now()}
    )
    transaction.on_commit(lambda: tasks.match_room.delay(room.pk), robust=True)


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
    ticket = Ticket.objects.filter(user=user_id)
    ticket.update(seen_at=timezone.now())
    return ticket.select_related("room").first()


def cancel(user_id: int) -> None:
    Ticket.objects.filter(user=user_id).delete()
