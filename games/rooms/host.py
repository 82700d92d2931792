"""What gold rooms tell their tables."""

from typing import Any

from django.urls import reverse

from games.rooms import tasks
from games.rooms.matching import ask_by
from games.rooms.models import GOLD, Room
from games.tables.frames.values import milliseconds
from games.tables.models import Table


class GoldHost:
    template_name = "tables/table.html"

    def page_context(self, table: Table) -> dict[str, Any]:
        room = _room_of(table)
        return {
            "title": str(room),
            "exit_url": room.get_absolute_url(),
            "onward_url": reverse("play"),
            "again_url": reverse("enter_room", args=[room.pk]),
        }

    def describe(self, table: Table) -> dict[str, Any]:
        deadline = ask_by(table)
        return {
            "kind": GOLD,
            "floating": _room_of(table).is_floating,
            "deadline": deadline and milliseconds(deadline.timestamp()),
        }

    def seats_changed(self, table: Table) -> None:
        tasks.match_room.delay(table.gold.room_id)

    def hand_ended(self, hand_id: int) -> None:
        tasks.settle_hand.delay(hand_id)


def _room_of(table: Table) -> Room:
    return Room.objects.get(tables=table.pk)
