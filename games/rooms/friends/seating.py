"""Who sits in a room, who watches, and who is its host."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.door.checks import check_player
from games.rooms import queue
from games.rooms.friends.matches import RoomError, changing, end
from games.rooms.friends.models import FriendRoom
from games.rooms.models import BotLevel
from games.tables import services as tables
from games.tables.models import Participant, Seat

MOST_ONLOOKERS = 50


@transaction.atomic
def sit(room_id: int, user_id: int) -> None:
    """Take the next seat, in place of a ticket or of a seat that can be given up."""
    if Seat.objects.filter(table=room_id, user=user_id).exists():
        return
    elsewhere = Seat.objects.filter(user=user_id).values_list("table", flat=True)
    for table_id in sorted([room_id, *elsewhere]):  # in order, or two who swap rooms could deadlock
        tables.lock(table_id)
    tables.make_free(user_id)
    queue.cancel(user_id)
    with changing(room_id) as room:
        _check_welcome(room, user_id)
        _take_next_seat(room, user_id=user_id)
        room.onlookers.remove(user_id)


def watch(room_id: int, user_id: int) -> None:
    with changing(room_id) as room:
        _check_welcome(room, user_id)
        if not room.allows_watching:
            raise RoomError(_("The host does not allow watching."))
        if room.onlookers.exclude(pk=user_id).count() >= MOST_ONLOOKERS:
            raise RoomError(_("This room has as many onlookers as it can hold."))
        room.onlookers.add(user_id)


def set_ready(room_id: int, user_id: int, *, ready: bool) -> None:
    with changing(room_id) as room:
        if not room.table.is_playing:
            room.table.seats.filter(user=user_id).update(is_ready=ready)


def leave(room_id: int, user_id: int) -> None:
    with changing(room_id) as room:
        _check_not_started(room)
        free_seat(room, seat_of(room, user_id))


def add_bot(room_id: int, host_id: int, level: str = BotLevel.NORMAL) -> None:
    with changing(room_id) as room:
        _check_host(room, host_id)
        _take_next_seat(room, bot=level)


def remove(room_id: int, host_id: int, seat_id: int) -> None:
    """A person who is removed cannot come back."""
    with changing(room_id) as room:
        _check_host(room, host_id)
        _check_not_started(room)
        seat = _other_seat(room, seat_id)
        if seat.user_id is not None:
            room.removed.add(seat.user_id)
        free_seat(room, seat)


def hand_over(room_id: int, host_id: int, seat_id: int) -> None:
    with changing(room_id) as room:
        _check_host(room, host_id)
        if (heir := _other_seat(room, seat_id).user_id) is None:
            raise RoomError(_("A bot cannot be the host."))
        room.host_id = heir
        room.announce(FriendRoom.News.NEW_HOST, heir)


def is_member(room: FriendRoom, user_id: int | None) -> bool:
    if user_id is None:
        return False
    # Asked for their seats, SQLite would go through every hand that they have played.
    players = Participant.objects.filter(hand__table=room.table).values_list("user", flat=True)
    return (
        room.table.seats.filter(user=user_id).exists()
        or room.onlookers.filter(pk=user_id).exists()
        or (bool(room.ending) and user_id in players)
    )


def seat_of(room: FriendRoom, user_id: int) -> Seat:
    if seat := room.table.seats.filter(user=user_id).first():
        return seat
    raise RoomError(_("You have no seat in this room."))


def free_seat(room: FriendRoom, seat: Seat) -> None:
    """The others move up, to stay in joining order. A host who goes leaves the room to the next."""
    seat.delete()
    seats = list(room.table.seats.all())
    for position, moved in enumerate(seats):
        moved.position = position
        moved.save(update_fields=["position"])
    people = [other.user_id for other in seats if other.user_id is not None]
    if not people:
        end(room, FriendRoom.Ending.DISSOLVED)
    elif room.host_id not in people:
        room.host_id = people[0]


def _take_next_seat(room: FriendRoom, *, user_id: int | None = None, bot: str = "") -> None:
    position = room.table.seats.count()
    if position == room.table.size:
        raise RoomError(_("This room is full."))
    room.table.seats.create(position=position, user_id=user_id, bot=bot)


def _other_seat(room: FriendRoom, seat_id: int) -> Seat:
    """By its id and not its position, which may have changed since the host saw it."""
    seat = room.table.seats.filter(pk=seat_id).first()
    if seat is None or seat.user_id == room.host_id:
        raise RoomError(_("That player is no longer here."))
    return seat


def _check_host(room: FriendRoom, user_id: int) -> None:
    if room.host_id != user_id:
        raise RoomError(_("Only the host can do that."))


def _check_not_started(room: FriendRoom) -> None:
    if room.has_started:
        raise RoomError(_("The match has already started."))


def _check_welcome(room: FriendRoom, user_id: int) -> None:
    check_player(user_id)
    if room.removed.filter(pk=user_id).exists():
        raise RoomError(_("The host has removed you from this room."))
