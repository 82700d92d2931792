"""The vote to dissolve (解散) a match."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.rooms.friends.matches import RoomError, changing, end
from games.rooms.friends.models import FriendRoom
from games.rooms.friends.seating import seat_of


def propose(room_id: int, user_id: int) -> None:
    with changing(room_id) as room:
        if not room.has_started:
            raise RoomError(_("The match has not started. Simply leave the room."))
        room.vote_opened_at = room.vote_opened_at or timezone.now()
        _cast(room, user_id, agrees=True)


def answer(room_id: int, user_id: int, *, agrees: bool) -> None:
    """An answer that comes after the vote has closed opens no new one."""
    with changing(room_id) as room:
        if room.vote_opened_at:
            _cast(room, user_id, agrees=agrees)


def _cast(room: FriendRoom, user_id: int, *, agrees: bool) -> None:
    position = seat_of(room, user_id).position
    room.ballots.update_or_create(position=position, defaults={"agrees": agrees})
    people = room.table.seats.filter(bot="").count()
    answers = list(room.ballots.values_list("agrees", flat=True))
    if _is_enough(answers.count(True), people):
        end(room, FriendRoom.Ending.DISSOLVED)
    elif not _is_enough(people - answers.count(False), people):
        room.ballots.all().delete()
        room.vote_opened_at = None
        room.announce(FriendRoom.News.VOTE_FAILED)


def _is_enough(votes: int, people: int) -> bool:
    return 3 * votes >= 2 * people
