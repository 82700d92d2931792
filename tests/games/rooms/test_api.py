import pytest

from games.rooms import matching
from games.rooms.models import Room, Ticket
from tests.api import Caller
from tests.games.rooms.helpers import let_pass, player, queued, room, table_of

pytestmark = pytest.mark.django_db


def test_rooms_say_who_may_enter():
    rooms = Caller(player(70_000)).ok("get", "rooms/")
    assert len(rooms) == 12
    assert [each["bar"] for each in rooms[:4]] == ["too_rich", None, None, "too_poor"]
    assert [step["multiplier"] for step in rooms[2]["steps"]] == [1_000, 2_000, 3_000, 5_000]


def test_games_list_their_options():
    zhuanzhuan, _, xiangyin = Caller().ok("get", "games/")
    assert zhuanzhuan["defaults"]["birds"] in zhuanzhuan["options"]["birds"]
    assert xiangyin["table_sizes"] == [2, 3, 4]


def test_a_ticket_gives_way_to_a_table():
    browser = Caller.in_browser(me := player())
    place = browser.ok("post", "queue/", {"room": room().pk})
    assert place == {"ticket": {"room": room().pk, "waited": 0, "room_below": None}, "table": None}
    matching.match(room().pk)
    number = table_of(me).pk
    table = {"id": number, "kind": "gold", "socket": f"/ws/tables/{number}/"}
    assert browser.ok("get", "queue/") == {"ticket": None, "table": table}
    assert Caller(me).ok("get", "seat/") == {"table": table}
    assert browser.refusal("post", "queue/", {"room": room().pk}) == (409, "already_seated")


def test_stepping_down_and_leaving():
    browser = Caller.in_browser(*queued(room(Room.Tier.ADVANCED), 900_000))
    let_pass(21)
    below = browser.ok("get", "queue/")["ticket"]["room_below"]
    assert browser.ok("post", "queue/step-down/")["ticket"]["room"] == below == room(3).pk
    browser.ok("delete", "queue/")
    assert not Ticket.objects.exists()


def test_a_closed_or_unknown_room_gives_no_ticket():
    browser = Caller.in_browser(player(500))
    assert browser.refusal("post", "queue/", {"room": room().pk}) == (409, "too_poor")
    assert browser.refusal("post", "queue/", {"room": 10**30}) == (404, "not_found")
    assert not Ticket.objects.exists()


def test_a_token_neither_takes_a_ticket_nor_keeps_one_alive():
    caller = Caller(*queued(room(), 20_000))
    before = Ticket.objects.values().get()
    for call in (("post", "queue/", {"room": room(1).pk}), ("get", "queue/")):
        assert caller.refusal(*call) == (403, "session_required")
    assert caller.refusal("post", "queue/step-down/") == (403, "session_required")
    assert Ticket.objects.values().get() == before
