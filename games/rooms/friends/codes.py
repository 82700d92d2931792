"""Finding a room by its code, and the limits that keep codes hard to guess."""

from django.http import HttpRequest

from accounts.limits import RateLimit
from games.rooms.friends.models import FriendRoom
from games.tables.models import Table

WRONG_CODES = RateLimit("room-codes", times=60, seconds=10 * 60)
NEW_ROOMS = RateLimit("rooms", times=200, seconds=10 * 60)


def find_room(request: HttpRequest, code: str) -> FriendRoom | None:
    """Once an address has guessed too often, even a right code tells it nothing."""
    room = FriendRoom.objects.select_related("table__hand", "host").filter(code=code).first()
    if room is None or room.table != Table.objects.seating(request.user.pk):
        WRONG_CODES.check(request)
    if room is None:
        WRONG_CODES.spend(request)
    return room
