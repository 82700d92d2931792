"""Opening a room."""

import secrets
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.door.checks import check_dealing
from games.rooms.friends import seating
from games.rooms.friends.matches import RoomError
from games.rooms.friends.models import FRIENDS, FriendRoom
from games.rooms.models import BotLevel
from games.tables import services as tables
from games.tables.models import Table

_CARRIED_TO_A_REMATCH = ("variant", "options", "hands", "timer", "allows_watching")


@transaction.atomic
def open_room(host_id: int, size: int, **terms: Any) -> FriendRoom:
    check_dealing()
    table = Table.objects.create(host=FRIENDS, size=size)
    room = FriendRoom(table=table, founder_id=host_id, host_id=host_id, **terms)
    room.code = None if room.is_practice else _unused_code()
    room.save(force_insert=True)
    seating.sit(room.pk, host_id)
    return room


@transaction.atomic
def open_practice(user_id: int, variant: str, level: str = BotLevel.NORMAL) -> FriendRoom:
    """Against three bots, with no timer, dealt at once."""
    room = open_room(user_id, size=4, variant=variant, hands=None)
    for _bot in range(3):
        seating.add_bot(room.pk, user_id, level)
    seating.set_ready(room.pk, user_id, ready=True)
    return room


@transaction.atomic
def rematch(room_id: int, user_id: int) -> FriendRoom:
    """The first to ask opens a room on the same terms, with the same bots; the others join it."""
    table = tables.lock(room_id)
    room = FriendRoom.objects.get(table=table)
    players = list(table.hand.participants.all()) if table.hand else []
    if not room.ending or room.is_practice or user_id not in [p.user_id for p in players]:
        raise RoomError(_("Only the players of a finished match can ask for a rematch."))
    if room.rematch and not room.rematch.ending:
        seating.sit(room.rematch.pk, user_id)
        return room.rematch
    terms = {name: getattr(room, name) for name in _CARRIED_TO_A_REMATCH}
    room.rematch = open_room(user_id, table.size, **terms)
    room.save(update_fields=["rematch"])
    tables.touch(room_id)
    for player in players:
        if player.bot:
            seating.add_bot(room.rematch.pk, user_id, player.bot)
    return room.rematch


def _unused_code() -> str:
    while True:
        code = str(100_000 + secrets.randbelow(900_000))
        if not FriendRoom.objects.filter(code=code).exists():
            return code
