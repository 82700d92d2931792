from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.door.checks import DoorError, objection_to_saying
from accounts.door.models import Newcomer
from accounts.models import User
from accounts.notices.models import Announcement
from accounts.wallets.leaderboards import leaderboard
from games.moderation.models import StaffAction
from games.rooms import matching, queue
from games.rooms.friends import claims, founding, seating
from games.rooms.models import Ticket
from games.tables.models import Hand
from tests.accounts.people import NEW_PASSWORD, device, who
from tests.games.moderation.helpers import press
from tests.games.rooms.friends.helpers import all_ready, gathered, sweep
from tests.games.rooms.helpers import ask_again, finish_hand, player, queued, room, seated, table_of

pytestmark = pytest.mark.django_db
DOOR, SWITCH = "/admin/door/door/1/change/", "/admin/door/maintenance/1/change/"
GUESTS = {"guests_play_for_gold": "on", "guests_chat": "on"}


def test_a_club_code_keeps_out_newcomers_and_nobody_else(moderator, client):
    regular, (friends, _) = player(), gathered(1, allows_watching=True)
    assert "至少" in press(moderator, DOOR, mode="code", code="1-2 3", **GUESTS)
    assert press(moderator, DOOR, mode="code", code="Xiang-88", **GUESTS) == ""
    assert "88" not in StaffAction.objects.get().details
    queue.join(regular, room())
    assert client.post("/play/").url.startswith("/door/")
    newcomer = who(client)
    client.post("/accounts/signup/", {"username": "new", "nickname": "新来的"} | NEW_PASSWORD)
    for way_in in (
        lambda: queue.join(newcomer, room()),
        lambda: seating.sit(friends.pk, newcomer),
        lambda: seating.watch(friends.pk, newcomer),
        lambda: claims.claim(friends.pk, newcomer, 0),
        lambda: founding.open_practice(newcomer, "hunan"),
    ):
        with pytest.raises(DoorError):
            way_in()
    assert leaderboard("gold", newcomer).own is None
    assert "口令不对" in client.post("/door/", {"code": "xiang89"}).text
    assert client.post("/door/?next=/wallet/", {"code": " ＸＩＡＮＧ 88"}).url == "/wallet/"
    queue.join(newcomer, room())


def test_staff_let_newcomers_in_or_turn_them_away(moderator):
    press(moderator, DOOR, mode="approval", **GUESTS)
    friend, stranger = Client(), Client()
    for client in (friend, stranger):
        client.post("/play/")
        assert (
            "申请已提交" in client.post("/door/", {"introduction": "老陈的表弟", "code": ""}).text
        )
    assert press(moderator, f"/admin/door/newcomer/{who(friend)}/admit/") == ""
    assert press(moderator, f"/admin/door/newcomer/{who(stranger)}/refuse/", reason="不认识") == ""
    assert "原因：不认识" in stranger.post("/door/", {"introduction": "再试"}).text
    assert (friend.post("/play/").url, stranger.post("/play/").url[:6]) == ("/play/", "/door/")
    press(moderator, DOOR, mode="open", **GUESTS)
    assert (stranger.post("/play/").url, Newcomer.objects.count()) == ("/play/", 0)


def test_guests_can_be_kept_from_gold_and_chat(moderator, client):
    [guest] = queued(room(), 20_000)
    press(moderator, DOOR, mode="open")
    matching.match(room().pk)
    assert (Ticket.objects.count(), Hand.objects.count()) == (0, 0)
    assert "只对注册玩家开放" in client.post("/play/", follow=True).text
    assert objection_to_saying(guest, "") == "注册后才能发言。"
    founding.open_practice(guest, "hunan")
    queue.join(moderator.pk, room())
    assert objection_to_saying(moderator.pk, "") is None


def test_maintenance_lets_hands_finish_and_deals_no_more(operator, client):
    four, (friends, people) = seated(room(), *[20_000] * 4), gathered()
    assert press(operator, SWITCH, is_on="on", message="十点恢复") == ""
    finish_hand(table_of(four[0]))
    ask_again(*four)
    matching.match(room().pk)
    all_ready(friends, people)
    assert "十点恢复" in client.post("/play/", follow=True).text
    assert ([hand.status for hand in Hand.objects.all()], Ticket.objects.count()) == (
        ["settled"],
        0,
    )
    press(operator, SWITCH)
    matching.match(room().pk)
    sweep()
    assert Hand.objects.filter(status="playing").count() == 2


def test_an_announcement_is_shown_until_it_is_read_or_over(operator, client):
    add, reader = "/admin/notices/announcement/add/", device(User.objects.get(pk=player()))
    assert "已经过了" in press(operator, add, text="周六比赛", ends_at="2001-01-01T20:00")
    assert press(operator, add, text="周六比赛", ends_at="2999-01-01T20:00") == ""
    assert "周六比赛" in reader.get("/").text
    reader.post(f"/announcements/{Announcement.objects.get().pk}/read/")
    assert ["周六比赛" in each.get("/").text for each in (reader, client)] == [False, True]
    Announcement.objects.update(ends_at=timezone.now() - timedelta(seconds=1))
    assert "周六比赛" not in client.get("/").text
