"""Giving a seat back to a player who has had to change browsers, and so accounts."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.door.checks import check_player
from games.rooms.friends.matches import RoomError, changing
from games.rooms.friends.models import FriendRoom, SeatClaim
from games.rooms.friends.seating import seat_of
from games.tables.models import Seat


def claimable_seats(room: FriendRoom) -> QuerySet[Seat]:
    seats = room.table.seats.filter(bot="", is_present=False).select_related("user")
    return seats if room.has_started else seats.none()


def claim(room_id: int, user_id: int, position: int) -> None:
    """A seat has one open claim at a time, so that claims cannot crowd the table."""
    with changing(room_id) as room:
        check_player(user_id)
        is_outsider = not room.table.seats.filter(user=user_id).exists()
        if not (is_outsider and claimable_seats(room).filter(position=position).exists()):
            raise RoomError(_("That seat is not free to claim."))
        if room.claims.filter(position=position).exclude(user=user_id).exists():
            raise RoomError(_("Somebody has already asked for that seat."))
        if not room.claims.filter(position=position).exists():
            SeatClaim(user_id=user_id, room=room, position=position).save()


def may_judge(room: FriendRoom, user_id: int | None, claimed: Seat) -> bool:
    """The host does, unless it is the host's own seat: then any of the others may."""
    return user_id != claimed.user_id and room.host_id in {user_id, claimed.user_id}


def judge(room_id: int, user_id: int, claimant_id: int, *, granted: bool) -> None:
    """A granted seat changes hands between hands. Until then auto play has it."""
    with changing(room_id) as room:
        seat_of(room, user_id)
        if (found := room.claims.filter(user=claimant_id).first()) is None:
            return
        seat = room.table.seats.get(position=found.position)
        if not may_judge(room, user_id, seat):
            raise RoomError(_("Only the host can do that."))
        if granted and not seat.is_present:
            found.is_granted = seat.is_leaving = True
            found.save()
            seat.save()
        else:
            found.delete()
