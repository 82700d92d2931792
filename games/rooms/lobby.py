"""A game's rooms as one player finds them."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count

from games.rooms.admission import Bar, Standing
from games.rooms.models import TABLE_SIZE, Room, Ticket
from games.tables.models import Seat


class Door(NamedTuple):
    room: Room
    people: int
    bar: Bar | None

    @property
    def can_deal(self) -> bool:
        return bool(self.room.bot) or self.people >= TABLE_SIZE - 1


def doors(variant: str, standing: Standing) -> list[Door]:
    people = head_counts()
    rooms = Room.objects.filter(variant=variant).prefetch_related("steps")
    return [Door(room, people[room.pk], standing.bar_from(room)) for room in rooms]


def best_room(choices: list[Door]) -> Room | None:
    """The highest that admits the player and can deal, or failing that, that admits them."""
    unbarred = [door for door in choices if not door.bar]
    best = max(unbarred, key=lambda door: (door.can_deal, door.room.tier), default=None)
    return best.room if best else None


def nearest_door(choices: list[Door], room: Room) -> Door | None:
    """Where to send somebody whom `room` no longer admits."""
    unbarred = [door for door in choices if not door.bar]
    return min(unbarred, key=lambda door: abs(door.room.tier - room.tier), default=None)


def head_counts() -> Counter[int]:
    """The people playing or waiting, by room."""
    seated = Seat.objects.filter(is_present=True).values_list("table__gold__room")
    waiting = Ticket.objects.attended().values_list("room")
    return sum((Counter(dict(rows.annotate(Count("pk")))) for rows in (seated, waiting)), Counter())
