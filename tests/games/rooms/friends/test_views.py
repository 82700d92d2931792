import pytest
from django.test import Client

from accounts.models import User
from games.rooms.friends import founding, seating
from games.rooms.friends.codes import WRONG_CODES
from games.rooms.friends.models import FriendRoom
from games.rooms.friends.views.commands import COMMANDS
from games.tables.models import Table
from tests.games.rooms.friends.helpers import finish, fresh, gathered, sitters, started
from tests.games.rooms.helpers import mark, player

pytestmark = pytest.mark.django_db

XIANGYIN = {
    "size": "3",
    "hands": "16",
    "birds": "2",
    "birds_from": "dealer",
    "piao": "True",
    "chow": "any",
    "all_258_self_draw_only": "False",
    "cap": "60",
    "timer": "0",
    "allows_watching": "True",
}


def browser_of(user_id):
    client = Client()
    client.force_login(User.objects.get(pk=user_id))
    return client


def test_the_host_picks_the_terms_and_they_are_remembered(client):
    defaults = client.get("/friends/new/").context
    assert (defaults["variant"], defaults["form"].initial["timer"]) == ("zhuanzhuan", "60")
    response = client.post("/friends/new/?variant=xiangyin", XIANGYIN)
    room = FriendRoom.objects.get()
    assert response.url == f"/r/{room.code}/"
    assert (room.table.size, room.hands, room.timer, room.allows_watching) == (3, 16, None, True)
    assert (room.rules.piao, room.rules.cap, room.rules.chow) == (True, 60, "any")
    assert client.get("/friends/new/").context["form"].initial == XIANGYIN


@pytest.mark.parametrize("change", [{"hands": "3"}, {"size": "5"}, {"cap": ""}, {"timer": "1"}])
def test_terms_that_are_not_on_offer_are_refused(client, change):
    page = client.post("/friends/new/?variant=xiangyin", XIANGYIN | change)
    assert list(page.context["form"].errors) == list(change)
    assert not Table.objects.exists()


def test_a_link_seats_a_guest_by_name_and_then_leads_to_their_seat(client):
    room, [host] = gathered(1, size=2)
    link = room.get_absolute_url()
    assert User.objects.get(pk=host).nickname in client.get(link).text
    assert User.objects.count() == 1
    assert "准备" in client.post(link, {"nickname": " 湘妹子 "}, follow=True).text
    assert sitters(room) == [host, User.objects.get(nickname="湘妹子").pk]
    seating.set_ready(room.pk, host, ready=True)
    client.post(f"/friends/{room.pk}/ready/", {"yes": "on"})
    assert client.get(link).url == room.table.get_absolute_url()


def test_a_name_that_is_taken_is_explained_and_seats_nobody(client):
    room, [host] = gathered(1)
    taken = User.objects.get(pk=host).nickname
    assert client.post(room.get_absolute_url(), {"nickname": taken}).context["form"].errors
    assert sitters(room) == [host]


@pytest.mark.parametrize(
    "typed",
    [
        "123456",
        " 123 456 ",
        "１２３　４５６",
        "123-456",
        "房间号 123456",
        "来搓 http://10.0.0.2:8000/r/123456/?from=1 等你",
    ],
)
def test_a_code_works_however_it_is_typed(client, typed):
    gathered(1)
    FriendRoom.objects.update(code="123456")
    assert client.post("/friends/join/", {"code": typed}).url == "/r/123456/"


@pytest.mark.parametrize("typed", ["12345", "1234567", "12345a", "一二三四五六"])
def test_what_is_no_code_says_so(client, typed):
    assert "六位" in client.post("/friends/join/", {"code": typed}).text


def test_a_full_finished_or_unknown_room_says_which(client):
    full, _ = started()
    finished, _ = started(hands=1)
    finish(finished)
    assert "已满" in client.get(full.get_absolute_url()).text
    assert "已满" in client.post(full.get_absolute_url(), {"nickname": "迟到的"}).text
    assert "已结束" in client.get(finished.get_absolute_url()).text
    assert "没有" in client.get("/r/000000/").text


def test_guessing_codes_is_limited_but_the_seated_still_get_in(client, monkeypatch):
    monkeypatch.setattr("accounts.limits.time.time", lambda: 1_800_000_000)
    room, [host] = gathered(1)
    for guess in range(WRONG_CODES.times):
        assert client.get(f"/r/{guess:06}/").status_code == 404
    assert client.get(room.get_absolute_url()).status_code == 429
    assert client.post("/friends/join/", {"code": room.code}).status_code == 429
    assert browser_of(host).get(room.get_absolute_url()).status_code == 200


def test_a_huge_room_id_is_not_found(client):
    assert client.get(f"/friends/{10**25}/panel/").status_code == 404


@pytest.mark.parametrize("path", ["/play/", "/practice/"])
def test_a_player_in_a_match_is_told_how_to_get_out_of_it(path):
    _, [user_id] = started(1)
    assert "申请解散" in browser_of(user_id).post(path, follow=True).text


def test_the_invitation_offers_a_seat_back_as_soon_as_its_player_drops(client):
    room, [_, lost] = started(2)
    poll = f"{room.get_absolute_url()}?version={room.table.version}"
    mark(room.pk, lost, "absent")
    assert "我是" in client.get(poll).text


def test_an_outsider_gets_nothing_from_a_table_id(client):
    room, _ = started(3, allows_watching=True)
    for outsider in client, browser_of(player()):
        assert outsider.get(room.table.get_absolute_url()).url == "/play/"
        assert outsider.get(f"/friends/{room.pk}/panel/").status_code == 404
        for command in COMMANDS:
            assert outsider.post(f"/friends/{room.pk}/{command}/").url == "/play/"
    assert fresh(room).table.version == room.table.version


@pytest.mark.parametrize("allowed", [True, False])
def test_watching_needs_the_hosts_leave_and_gives_no_say(client, allowed):
    room, _ = started(allows_watching=allowed)
    page = client.post(f"/r/{room.code}/knock/", follow=True)
    assert ("socket_path" in page.context) == allowed
    client.post(f"/friends/{room.pk}/dissolve/")
    assert fresh(room).vote_opened_at is None


def test_a_waiting_room_is_redrawn_only_when_it_changes():
    room, [host] = gathered(1)
    poll = f"{room.get_absolute_url()}?version={room.table.version}"
    assert browser_of(host).get(poll).status_code == 204
    seating.add_bot(room.pk, host)
    assert "谷雨" in browser_of(host).get(poll).text


@pytest.mark.parametrize(
    ("site_url", "listens_on", "host", "origin", "reach"),
    [
        ("", "127.0.0.1", "localhost:8000", "http://localhost:8000", "this_machine"),
        ("", "0.0.0.0", "127.0.0.1:8000", "http://192.168.1.5:8000", "this_network"),
        ("", "0.0.0.0", "den.local:8000", "http://den.local:8000", "this_network"),
        ("", "0.0.0.0", "club.example", "http://club.example", "anywhere"),
        ("https://club.example", "127.0.0.1", "localhost", "https://club.example", "anywhere"),
    ],
)
def test_the_link_is_one_that_friends_can_reach_or_says_that_it_is_not(
    settings, monkeypatch, site_url, listens_on, host, origin, reach
):
    monkeypatch.setattr("zhaniao.templatetags.addresses.lan_address", lambda: "192.168.1.5")
    settings.SITE_URL, settings.LISTEN_HOST, settings.ALLOWED_HOSTS = site_url, listens_on, ["*"]
    room, [user_id] = gathered(1)
    page = browser_of(user_id).get(room.get_absolute_url(), headers={"Host": host}).text
    assert f'value="{origin}/r/{room.code}/"' in page
    assert ("朋友打不开" in page, "才能打开这个链接" in page) == (
        reach == "this_machine",
        reach == "this_network",
    )


def test_practice_is_one_tap_from_the_lobby(client):
    assert 'action="/practice/"' in client.get("/?variant=hunan").text
    page = client.post("/practice/", {"variant": "hunan"}, follow=True)
    assert page.context["title"] == "湖南推倒胡 · 练习"
    assert sitters(FriendRoom.objects.get())[1:] == ["normal"] * 3


def test_the_player_chooses_the_level_of_the_bots(client):
    assert client.post("/practice/", {"level": "genius"}).status_code == 400
    client.post("/practice/", {"level": "easy"})
    practice = FriendRoom.objects.get()
    assert sitters(practice)[1:] == ["easy"] * 3
    assert '<option value="easy" selected>' in client.get("/?variant=hunan").text
    room = founding.open_room(practice.host_id, size=4, variant="hunan", hands=1)
    add_bot = f"/friends/{room.pk}/add-bot/"
    assert client.post(add_bot, {"level": "genius"}).status_code == 400
    page = client.post(add_bot, {"level": "strong"}, follow=True)
    assert sitters(room)[1:] == ["strong"]
    assert "机器人 · 高手" in page.text
    assert '<option value="strong" selected>' in page.text
