from games.rooms.friends import founding, matches, seating
from games.rooms.friends.models import FriendRoom
from tests.games.rooms.helpers import finish_hand, player


def fresh(room):
    return FriendRoom.objects.get(pk=room.pk)


def sitters(room):
    return [seat.user_id or seat.bot for seat in room.table.seats.all()]


def gathered(people=4, size=4, **terms):
    """A waiting room, and its people in seat order."""
    ids = [player() for _ in range(people)]
    room = founding.open_room(ids[0], size, **{"variant": "xiangyin", "hands": 4} | terms)
    for user_id in ids[1:]:
        seating.sit(room.pk, user_id)
    return fresh(room), ids


def all_ready(room, people):
    for user_id in people:
        seating.set_ready(room.pk, user_id, ready=True)
    return fresh(room)


def started(people=4, size=4, **terms):
    room, ids = gathered(people, size, **terms)
    for _ in range(size - people):
        seating.add_bot(room.pk, ids[0])
    room.table.seats.exclude(user=None).update(is_present=True)
    return all_ready(room, ids), ids


def sweep():
    for room_id in matches.rooms_to_advance():
        matches.advance(room_id)


def finish(room):
    play = finish_hand(fresh(room).table)
    sweep()
    return play
