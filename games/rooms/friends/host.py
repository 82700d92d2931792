"""What friend rooms tell their tables."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse

from games.rooms import tasks as room_tasks
from games.rooms.friends import matches, seating, tasks
from games.rooms.friends.models import FRIENDS, FriendRoom
from games.rooms.friends.scores import scores_before
from games.rooms.friends.views.pages import table_page
from games.tables import services as tables
from games.tables.models import Table


class FriendsHost:
    is_among_friends = True
    admits_tokens = True
    describes_seats = True

    def page(self, request: HttpRequest, table: Table) -> HttpResponse:
        return table_page(request, table.friends)

    def describe(self, tables: Sequence[Table]) -> dict[Table, dict[str, Any]]:
        return {
            table: {
                "kind": FRIENDS,
                "number": table.hands.count(),
                "hands": table.friends.hands,
                "scores": scores_before(table),
                "version": table.version,
            }
            for table in tables
        }

    def onlookers(self, table: Table) -> set[int]:
        return set(table.friends.onlookers.values_list("pk", flat=True))

    def release(self, table: Table, user_id: int) -> bool:
        """A match needs its players, and invitations need their host."""
        room = table.friends
        room.onlookers.remove(user_id)
        if (seat := table.seats.filter(user=user_id).first()) is None:
            return True
        if room.is_practice:
            matches.end(room, FriendRoom.Ending.DISSOLVED)
        elif room.has_started or room.host_id == user_id:
            return False
        else:
            seating.free_seat(room, seat)
        return True

    def seats_changed(self, table: Table) -> None:
        tasks.advance.delay(table.pk)

    def call_off(self, table: Table) -> None:
        """The match ends, and keeps its scores."""
        if not table.is_idle:
            tables.void_hand(table)
        if not table.friends.ending:
            matches.end(table.friends, FriendRoom.Ending.DISSOLVED)

    def restarted(self) -> None:
        matches.restart_clocks()

    def hand_ended(self, hand_id: int) -> None:
        room_tasks.hand_ended()
