from datetime import timedelta

import pytest
from django.db.models import F

from accounts.sanctions.models import Sanction
from accounts.wallets.models import Posting
from games.rooms import queue
from games.rooms.friends import claims, founding, matches, scores, seating, votes
from games.rooms.friends.matches import RoomError
from games.rooms.friends.models import FriendRoom
from games.rooms.models import Ticket
from games.tables import journal, services
from games.tables.models import Hand, Seat
from games.tables.play import Move
from tests.games.rooms import helpers as gold
from tests.games.rooms.friends.helpers import (
    all_ready,
    finish,
    fresh,
    gathered,
    sitters,
    started,
    sweep,
)
from tests.games.rooms.helpers import mark, player

pytestmark = pytest.mark.django_db


def let_pass(**time):
    ago = timedelta(**time)
    FriendRoom.objects.update(
        active_at=F("active_at") - ago, vote_opened_at=F("vote_opened_at") - ago
    )
    sweep()


def seat_id(user_id):
    return Seat.objects.get(user=user_id).pk


def test_friends_sit_in_joining_order_and_move_up_when_one_goes():
    room, (host, removed, third) = gathered(3)
    seating.add_bot(room.pk, host)
    with pytest.raises(RoomError, match="满"):
        seating.sit(room.pk, player())
    seating.remove(room.pk, host, seat_id(removed))
    with pytest.raises(RoomError, match="请出"):
        seating.sit(room.pk, removed)
    seating.sit(room.pk, last := player())
    seating.sit(room.pk, third)
    assert sitters(room) == [host, third, "normal", last]


def test_only_the_host_manages_the_room_until_they_hand_it_over():
    room, (host, friend) = gathered(2)
    for refused in (
        lambda: seating.add_bot(room.pk, friend),
        lambda: seating.remove(room.pk, friend, seat_id(host)),
        lambda: seating.hand_over(room.pk, friend, seat_id(friend)),
    ):
        with pytest.raises(RoomError, match="房主"):
            refused()
    seating.hand_over(room.pk, host, seat_id(friend))
    seating.remove(room.pk, friend, seat_id(host))
    assert sitters(room) == [friend]


def test_a_host_who_leaves_passes_the_room_on_and_the_last_to_leave_closes_it():
    room, (host, friend) = gathered(2)
    seating.leave(room.pk, host)
    assert fresh(room).host_id == friend
    seating.leave(room.pk, friend)
    assert not fresh(room).table.is_open


def test_a_hand_starts_only_when_all_are_seated_and_ready():
    room, people = gathered(2, size=3, timer=120, options={"cap": 30})
    assert not all_ready(room, people).has_started
    seating.sit(room.pk, last := player())
    assert not fresh(room).has_started
    hand = all_ready(room, [last]).table.hand
    assert (hand.dealer, hand.turn_seconds, hand.claim_seconds) == (0, 120, 120)
    assert (hand.rules.cap, hand.multiplier) == (30, None)
    with pytest.raises(RoomError):
        seating.remove(room.pk, people[0], seat_id(last))


@pytest.mark.parametrize("size", [2, 3, 4])
def test_a_match_keeps_score_ends_after_its_hands_and_moves_no_gold(size):
    room, people = started(2, size)
    totals = [0] * size
    for number in range(4):
        assert scores.scores_before(fresh(room).table) == totals
        play = finish(room)
        totals = [total + points for total, points in zip(totals, play.hand.points, strict=True)]
        if number < 3:
            assert all_ready(room, people).table.hand.dealer == play.hand.result.next_dealer
    assert fresh(room).ending == "finished"
    assert [tally.total for tally in scores.tallies(fresh(room).table)] == totals
    assert not Seat.objects.exists()
    assert not Posting.objects.exclude(kind=Posting.Kind.WELCOME).exists()


def test_a_rematch_gathers_the_players_on_the_same_terms():
    room, (first, second) = started(2, size=3, hands=1, timer=15, options={"birds": 2})
    room.table.hand.participants.exclude(bot="").update(bot="easy")
    finish(room)
    with pytest.raises(RoomError):
        founding.rematch(room.pk, player())
    again = founding.rematch(room.pk, second)
    assert founding.rematch(room.pk, first) == again
    assert (sitters(again), again.timer, again.rules.birds) == ([second, "easy", first], 15, 2)


@pytest.mark.parametrize(
    ("people", "answers", "ending", "is_open"),
    [
        (1, [], "dissolved", False),
        (2, [], "", True),
        (2, [False], "", False),
        (3, [True], "dissolved", False),
        (3, [False], "", True),
        (3, [False, False], "", False),
        (4, [True], "", True),
        (4, [False, True, True], "dissolved", False),
        (4, [False, False], "", False),
    ],
)
def test_dissolving_takes_two_thirds_of_the_people(people, answers, ending, is_open):
    room, ids = started(people)
    votes.propose(room.pk, ids[0])
    for user_id, agrees in zip(ids[1:], answers, strict=False):
        votes.answer(room.pk, user_id, agrees=agrees)
    assert (fresh(room).ending, bool(fresh(room).vote_opened_at)) == (ending, is_open)


def test_silence_counts_as_yes_and_the_unfinished_hand_is_void():
    room, people = started()
    finish(room)
    table = all_ready(room, people).table
    votes.propose(room.pk, people[1])
    votes.answer(room.pk, people[0], agrees=False)
    let_pass(seconds=115)
    assert fresh(room).ending == ""
    let_pass(seconds=5)
    assert list(Hand.objects.order_by("pk").values_list("status", flat=True)) == ["settled", "void"]
    assert len(scores.tallies(fresh(room).table)[0].points) == 1
    late = journal.Page(table, table.hand.pk, 0, [Move(0, "value ab")], ends_hand=False)
    assert isinstance(journal.commit([late])[0], journal.FencedError)


def test_time_in_which_the_site_was_down_ends_no_match():
    room, people = started()
    votes.propose(room.pk, people[0])
    long_ago = F("active_at") - timedelta(hours=8)
    FriendRoom.objects.update(active_at=long_ago, vote_opened_at=long_ago)
    services.restart()
    sweep()
    assert fresh(room).ending == ""


def test_an_onlooker_who_leaves_frees_their_place():
    room, _ = started(allows_watching=True)
    seating.watch(room.pk, onlooker := player())
    services.leave(room.pk, onlooker)
    assert (room.onlookers.count(), room.table.seats.count()) == (0, 4)


def test_a_waiting_room_outlasts_an_absence_but_not_for_ever():
    room, _ = gathered(1)
    let_pass(minutes=59)
    assert fresh(room).ending == ""
    let_pass(minutes=1)
    assert fresh(room).ending == "abandoned"
    matches.free_old_codes()
    assert fresh(room).code
    let_pass(days=7)
    matches.free_old_codes()
    assert fresh(room).code is None


def test_a_room_is_not_abandoned_while_somebody_is_at_its_table():
    room, _ = started(1)
    let_pass(hours=5)
    assert fresh(room).ending == ""
    Seat.objects.update(is_present=False)
    let_pass(hours=1)
    assert (fresh(room).ending, Hand.objects.get().status) == ("abandoned", "void")


def test_a_seat_is_given_back_between_hands_with_its_score():
    room, (host, lost, other) = started(3)
    new = player()
    with pytest.raises(RoomError):
        claims.claim(room.pk, new, 1)
    mark(room.pk, lost, "absent")
    claims.claim(room.pk, new, 1)
    with pytest.raises(RoomError):
        claims.judge(room.pk, other, new, granted=True)
    claims.judge(room.pk, host, new, granted=True)
    claims.claim(room.pk, new, 1)  # again, from a page that is out of date
    assert Seat.objects.get(user=lost).is_leaving
    play = finish(room)
    assert (sitters(room), fresh(room).news) == ([host, new, other, "normal"], "seat_returned")
    assert scores.scores_before(all_ready(room, [host, new, other]).table) == play.hand.points


def test_a_player_who_comes_back_keeps_their_seat_from_a_claim():
    room, (host, lost) = started(2)
    mark(room.pk, lost, "absent")
    claims.claim(room.pk, new := player(), 1)
    claims.judge(room.pk, host, new, granted=True)
    mark(room.pk, lost, "present")
    finish(room)
    assert (sitters(room)[1], room.claims.count()) == (lost, 0)


def test_any_player_can_give_the_host_their_seat_and_room_back():
    room, (host, friend) = started(2)
    finish(room)
    mark(room.pk, host, "absent")
    claims.claim(room.pk, new := player(), 0)
    claims.judge(room.pk, friend, new, granted=True)
    assert (sitters(room)[0], fresh(room).host_id) == (new, new)


def test_a_player_sits_in_one_place():
    room, (host, friend) = gathered(2)
    with pytest.raises(services.AlreadySeatedError):
        queue.join(host, gold.room())
    queue.join(friend, gold.room())
    assert sitters(room) == [host]
    seating.sit(room.pk, friend)
    assert not Ticket.objects.exists()


def test_leaving_a_match_keeps_the_seat_but_leaving_practice_closes_it():
    room, people = started(2)
    services.leave(room.pk, people[1])
    assert Seat.objects.get(user=people[1]).is_leaving
    practice = founding.open_practice(user_id := player(), "hunan")
    assert fresh(practice).table.is_playing
    queue.join(user_id, gold.room())
    assert fresh(practice).table.hand.status == "void"


def test_a_match_waits_for_a_player_who_has_left_but_not_for_one_who_is_shut_out():
    room, (host, other) = started(2)
    finish(room)
    services.leave(room.pk, other)
    assert all_ready(room, [host]).table.is_idle
    Sanction.objects.create(user_id=other, kind=Sanction.Kind.BAN, reason="cheating")
    sweep()
    assert fresh(room).table.is_playing
    assert room.table.seats.get(user=other).is_leaving

    finish(room)
    services.leave(room.pk, host)
    Sanction.objects.create(user_id=host, kind=Sanction.Kind.BAN, reason="cheating")
    matches.advance(room.pk)
    assert fresh(room).table.is_idle
