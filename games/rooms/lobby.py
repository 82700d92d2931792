"""A game's rooms as one player finds them."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet

from accounts import site_wide, sql
from games.rooms import queue
from games.rooms.admission import Bar, Standing
from games.rooms.models import TABLE_SIZE, Room, Ticket
from games.tables.models import Seat


class Door(NamedTuple):
    room: Room
    playing: int
    waiting: int
    bar: Bar | None

    @property
    def people(self) -> int:
        return self.playing + self.waiting


@site_wide.shareable
@sql.prepared
def rooms_of(variant: str) -> Iterable[Room]:
    return Room.objects.filter(variant=variant)


def doors(variant: str, standing: Standing) -> list[Door]:
    playing = _by_room(Seat.objects.filter(is_present=True), "table__gold__room")
    waiting = _by_room(Ticket.objects.attended(), "room")
    rooms = rooms_of(variant)
    return [
        Door(room, playing[room.pk], waiting[room.pk], standing.bar_from(room)) for room in rooms
    ]


def best_room(rooms: Iterable[Room], standing: Standing) -> Room | None:
    """The highest that admits the player and can deal, or failing that, that admits them."""
    unbarred = [room for room in rooms if not standing.bar_from(room)]
    return max(unbarred, key=lambda room: (_can_deal(room), room.tier), default=None)


def nearest_door(choices: list[Door], room: Room) -> Door | None:
    """Where to send somebody whom `room` no longer admits."""
    unbarred = [door for door in choices if not door.bar]
    return min(unbarred, key=lambda door: abs(door.room.tier - room.tier), default=None)


def _can_deal(room: Room) -> bool:
    return bool(room.bot) or queue.waiting_in(room) >= TABLE_SIZE - 1


def _by_room(people: QuerySet[Any], room: str) -> Counter[int]:
    return Counter(dict(people.order_by().values_list(room).annotate(Count("pk"))))
