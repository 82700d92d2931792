import pytest

from games.mahjong.records import read_record, replay
from games.rooms import settling
from tests.api import Caller
from tests.games.rooms.friends.helpers import all_ready, finish, started
from tests.games.rooms.helpers import end_hand, player, room, seated, table_of

pytestmark = pytest.mark.django_db


def test_a_hand_is_for_its_players_and_staff_once_it_is_settled(admin_user):
    [me] = seated(room(), 20_000)
    own, staff, other = Caller(me), Caller(admin_user), Caller(player())
    hand = table_of(me).hand
    paths = f"hands/{hand.pk}/", f"hands/{hand.pk}/record/"

    def statuses(*callers):
        return {caller.send("get", path).status_code for caller in callers for path in paths}

    assert statuses(own, staff) == {404}
    end_hand(table_of(me))
    assert statuses(own, staff) == {404}
    assert own.ok("get", "hands/")["results"] == []
    settling.settle(hand.pk)
    assert (statuses(own, staff), statuses(other)) == ({200}, {404})
    assert own.refusal("get", f"hands/{10**30}/") == (404, "not_found")

    shown, download = own.ok("get", paths[0]), own.send("get", paths[1])
    assert own.ok("get", "hands/")["results"] == [shown]
    assert other.ok("get", "hands/")["results"] == []
    assert own.ok("get", "wallet/statement/")["results"][0]["hand"] == hand.pk
    assert [bool(each["player"]) for each in shown["players"]].count(True) == 1
    assert download["Content-Disposition"] == f'attachment; filename="hand-{hand.pk}.json"'
    points = replay(read_record(download.text)).points
    assert list(points) == [each["points"] for each in shown["players"]]


def test_a_longer_page_takes_no_more_queries(django_assert_num_queries):
    match, people = started(2, size=2)
    for _ in range(3):
        finish(match)
        all_ready(match, people)
    caller = Caller(people[0])
    caller.ok("get", "me/")
    for size in (1, 3):
        with django_assert_num_queries(4):
            ids = [hand["id"] for hand in caller.ok("get", f"hands/?limit={size}")["results"]]
        assert ids == sorted(match.table.hands.values_list("pk", flat=True))[-2::-1][:size]
