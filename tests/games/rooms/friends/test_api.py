import pytest

from games.rooms.friends.codes import WRONG_CODES
from games.rooms.friends.models import FriendRoom
from tests.accounts.conftest import use_up  # noqa: F401
from tests.api import Caller
from tests.games.rooms.friends.helpers import finish, gathered, sitters, started
from tests.games.rooms.helpers import player

pytestmark = pytest.mark.django_db


def test_a_match_from_its_opening_to_its_rematch():
    host, friend, pest = (Caller(player()) for _ in range(3))
    terms = {
        "variant": "xiangyin",
        "size": 3,
        "hands": 1,
        "timer": None,
        "options": {"piao": False},
    }
    room = host.ok("post", "friend-rooms/", terms)
    assert (room["size"], room["timer"], room["options"]["piao"]) == (3, None, False)
    at = f"friend-rooms/{room['code']}/"
    assert friend.ok("get", at)["match"] is None
    friend.ok("post", at + "join/")
    seats = pest.ok("post", at + "join/")["seats"]
    assert [(seat["is_host"], seat["is_you"]) for seat in seats] == [(1, 0), (0, 0), (0, 1)]
    assert friend.refusal("post", at + "remove/", {"seat_id": seats[2]["id"]}) == (409, "refused")
    assert host.refusal("post", at + "remove/", {"seat_id": 10**30}) == (409, "refused")
    host.ok("post", at + "remove/", {"seat_id": seats[2]["id"]})
    assert pest.refusal("post", at + "join/") == (409, "refused")
    host.ok("post", at + "hand-over/", {"seat_id": seats[1]["id"]})
    assert friend.ok("post", at + "add-bot/")["seats"][2]["bot"] == "normal"
    assert not host.ok("post", at + "ready/")["has_started"]
    assert friend.ok("post", at + "ready/")["has_started"]
    points = finish(FriendRoom.objects.get()).hand.points
    room = host.ok("get", at)
    assert room["ending"] == "finished"
    assert [tally["total"] for tally in room["match"]["scores"]] == list(points)
    again = host.ok("post", at + "rematch/")["code"]
    assert friend.ok("post", at + "rematch/")["code"] == again != room["code"]
    assert len(friend.ok("post", f"friend-rooms/{again}/leave/")["seats"]) == 2


def test_bots_are_of_the_level_asked_for():
    caller = Caller(player())
    table = caller.ok("post", "practice/", {"variant": "hunan", "level": "easy"})
    assert sitters(FriendRoom.objects.get(pk=table["id"]))[1:] == ["easy"] * 3
    code = caller.ok("post", "friend-rooms/", {"variant": "hunan"})["code"]
    add_bot = "post", f"friend-rooms/{code}/add-bot/"
    assert caller.refusal(*add_bot, {"level": "genius"}) == (400, "invalid")
    assert caller.ok(*add_bot, {"level": "strong"})["seats"][1]["bot"] == "strong"


def test_watching_claiming_and_dissolving():
    room, people = started(3, allows_watching=True)
    host, second, outsider = Caller(people[0]), Caller(people[1]), Caller(player())
    at = f"friend-rooms/{room.code}/"
    assert outsider.refusal("post", at + "dissolve/") == (403, "permission_denied")
    assert outsider.ok("post", at + "watch/")["match"]["table"]["id"] == room.pk
    room.table.seats.filter(position=2).update(is_present=False)
    [claim] = outsider.ok("post", at + "claim/", {"position": 2})["match"]["claims"]
    judged = host.ok("post", at + "judge/", {"claim_id": claim["id"], "granted": True})
    assert judged["match"]["claims"] == [claim | {"is_granted": True}]
    assert host.ok("post", at + "dissolve/")["match"]["ballots"] == [
        {"position": 0, "agrees": True}
    ]
    assert second.ok("post", at + "vote/", {"agrees": True})["ending"] == "dissolved"


@pytest.mark.parametrize(
    "terms",
    [{"size": 3}, {"hands": 5}, {"timer": 10**30}, {"options": {"birds": 99}}, {"options": 1}],
    ids=str,
)
def test_wrong_terms_are_named(terms):
    caller = Caller(player())
    assert caller.refusal("post", "friend-rooms/", {"variant": "hunan"} | terms) == (400, "invalid")
    assert list(caller.error["fields"]) == list(terms)
    assert not FriendRoom.objects.exists()


def test_guessing_shares_the_pages_limit(client, use_up):  # noqa: F811
    room, [host] = gathered(1)
    guesser = Caller(player())
    use_up(WRONG_CODES)
    assert guesser.refusal("post", "friend-rooms/000000/join/") == (404, "not_found")
    assert guesser.refusal("get", f"friend-rooms/{room.code}/") == (429, "throttled")
    assert client.get(room.get_absolute_url()).status_code == 429
    assert Caller(host).ok("get", f"friend-rooms/{room.code}/")["code"] == room.code
