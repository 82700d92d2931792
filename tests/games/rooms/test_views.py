import pytest
from django.test import Client

from accounts.models import User
from games.rooms import matching
from games.rooms.models import Room, Ticket
from games.rooms.templatetags.rooms import round_gold
from tests.games.rooms.helpers import player, queued, room, seated, table_of

pytestmark = pytest.mark.django_db


def log_in(client, user_id):
    client.force_login(User.objects.get(pk=user_id))


def test_looking_at_the_lobby_makes_no_account(client):
    assert "快速开始" in client.get("/").text
    assert not User.objects.exists()


def test_quick_start_queues_a_new_guest_and_then_leads_to_the_table(client):
    assert client.post("/play/", follow=True).context["ticket"].room == room()
    matching.match(room().pk)
    url = table_of(User.objects.get().pk).get_absolute_url()
    assert client.get("/play/").url == url
    assert client.get("/play/", headers={"HX-Request": "true"})["HX-Redirect"] == url
    assert client.get(url).context["title"] == "转转麻将 · 初级场"
    assert url in client.get("/").text


@pytest.mark.parametrize(("gold", "tier"), [(1_000, 1), (40_000, 3), (500_000, 3), (700_000, 4)])
def test_quick_start_picks_the_highest_room_that_fits_and_can_deal(client, gold, tier):
    log_in(client, player(gold))
    client.post("/play/", {"variant": "hunan"})
    assert Ticket.objects.get().room == room(tier, "hunan")


def test_a_room_without_bots_can_deal_only_if_three_are_waiting(client):
    advanced = room(Room.Tier.ADVANCED)
    seated(advanced, *[900_000] * 4)
    log_in(client, player(400_000))
    assert client.get("/").context["best"] == room(Room.Tier.INTERMEDIATE)
    queued(advanced, *[900_000] * 3)
    assert client.get("/").context["best"] == advanced


def test_a_closed_room_says_why(client):
    log_in(client, player(60_001))
    page = client.post(f"/rooms/{room(Room.Tier.NOVICE).pk}/", follow=True)
    assert "超过" in page.text
    assert page.context["door"].room == room(Room.Tier.BEGINNER)
    assert not Ticket.objects.exists()


def test_the_queue_can_be_cancelled(client):
    client.post("/play/")
    assert client.post("/play/cancel/", follow=True).request["PATH_INFO"] == "/"
    assert not Ticket.objects.exists()


def test_bots_wait_for_somebody_else_in_the_lobby_but_not_for_the_player_themselves(client):
    other = Client()
    for visitor in client, other:
        visitor.get("/")
        visitor.get("/rooms/counts/")
    client.post("/play/")
    matching.match(room().pk)
    assert Ticket.objects.count() == 1
    other.post("/play/")
    matching.match(room().pk)
    assert Ticket.objects.count() == 0


def test_a_table_is_shown_only_to_those_who_sit_at_it(client):
    [user_id] = seated(room(), 20_000)
    url = table_of(user_id).get_absolute_url()
    assert client.get(url).url == "/play/"
    log_in(client, player())
    assert client.get(url).url == "/play/"


@pytest.mark.parametrize("path", ["/?variant=riichi", "/rooms/counts/?variant=%00"])
def test_an_unknown_game_is_not_found(client, path):
    assert client.get(path).status_code == 404


def test_a_nickname_stays_text(client):
    user_id = player()
    User.objects.update(nickname="<b>胡</b>")
    log_in(client, user_id)
    assert "<b>胡" not in client.get("/").text


def test_amounts_are_shortened_only_when_nothing_is_lost():
    amounts = [999, 1_000, 60_000, 60_500, 200_000_000]
    assert [round_gold(amount) for amount in amounts] == ["999", "1千", "6万", "60,500", "2亿"]


@pytest.mark.parametrize(
    ("gold", "left", "offered", "words"),
    [
        (200_001, 2, 3, "1 分最多 3,000 金币"),
        (700_000, 1, 4, "1 分最多 5,000 金币"),
        (39_999, 3, 2, "1 分 = 300 金币"),
        (999, 1, None, "3,000"),
    ],
)
def test_a_player_who_no_longer_fits_is_offered_a_room_or_relief(
    client, gold, left, offered, words
):
    log_in(client, player(gold))
    page = client.get(f"/rooms/{room(left).pk}/")
    door = page.context["door"]
    assert (door and door.room.tier, words in page.text) == (offered, True)
    assert not Ticket.objects.exists()
