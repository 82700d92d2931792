import json

import pytest
from django_otp.oath import totp
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts import privacy
from accounts.models import User
from games.history.models import Played, Review, Share, Tally
from games.tables import services
from tests.api import Caller
from tests.games.deals import DEALT_WIN
from tests.games.rooms.helpers import end_hand, finish_hand, player, room, seated, table_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def table(stack):
    stack(**DEALT_WIN)
    return table_of(seated(room(), 20_000, 20_000)[0])


def page_for(client, user, table, page=""):
    client.force_login(user)
    return client.get(f"/hands/{table.hand.pk}/{page}")


def test_a_finished_hand_is_shown_to_its_players_and_to_staff_alone(client, table):
    finish_hand(table)
    assert client.get(f"/hands/{table.hand.pk}/").status_code == 404
    assert page_for(client, User.objects.get(pk=player()), table).status_code == 404
    winner = table.hand.participants.first().user
    for viewer in (winner, User.objects.create_user("judge", is_staff=True)):
        page = page_for(client, viewer, table).text
        for shown in (winner.nickname, "+1,800", "−600", "+6 分", "1 分 = 300 金币"):
            assert shown in page
        assert page.count("tiles.svg#") >= 14 + 3 * 13
        assert page.count('class="tag way"') == 1


@pytest.mark.parametrize("stop", [lambda table: None, end_hand, services.void_hand])
def test_nothing_is_shown_of_a_hand_that_is_not_settled(client, table, stop):
    stop(table)
    for viewer in (table.hand.participants.first().user, User.objects.create_superuser("owner")):
        for page in ("", "replay/", "review/", "verify/"):
            response = page_for(client, viewer, table, page)
            assert response.status_code == 200
            assert "history/unsettled.html" in [each.name for each in response.templates]
            assert "tiles.svg" not in response.text
            assert table.hand.seed not in response.text
            assert response.has_header("Refresh") == (stop is end_hand)
        assert page_for(client, viewer, table, "record/").status_code == 404


def test_staff_need_their_second_factor_for_the_hands_of_others(client, table):
    finish_hand(table)
    judge = User.objects.create_user("judge", is_staff=True)
    device = TOTPDevice.objects.create(user=judge)
    route = f"hands/{table.hand.pk}/record/"
    assert page_for(client, judge, table).status_code == 404
    assert client.get(f"/api/v1/{route}").status_code == 404
    assert Caller(judge).refusal("get", route) == (404, "not_found")

    client.post("/admin/login/", {"code": f"{totp(device.bin_key):06}"})
    assert client.get(f"/{route}").json() == client.get(f"/api/v1/{route}").json()
    assert client.get(f"/{route}").json() == table.hand.record.data


def test_a_key_opens_a_hand_until_any_of_its_players_withdraws_it(client, table):
    finish_hand(table)
    first, second = (Caller(seat.user) for seat in table.hand.participants.exclude(user=None))
    route = f"hands/{table.hand.pk}/share/"
    shared = first.ok("post", route)
    assert second.ok("post", route) == shared
    assert f"/hands/{table.hand.pk}/replay/?key={shared['key']}" in client.get(shared["path"]).text
    hand, key, outsider = f"hands/{table.hand.pk}/", f"?key={shared['key']}", Caller(player())
    for page in ("", "replay/", "review/", "verify/", "record/"):
        assert client.get(f"/{hand}{page}{key}").status_code == 200
        assert client.get(f"/{hand}{page}{key[:-1]}").status_code == 404
    assert outsider.ok("get", f"{hand}record/{key}") == table.hand.record.data
    assert outsider.refusal("delete", route + key) == (403, "permission_denied")
    second.ok("delete", route)
    assert client.get(shared["path"]).status_code == 404
    assert first.ok("post", route)["key"] != shared["key"]


def test_wechat_is_told_that_it_cannot_download(client, table):
    finish_hand(table)
    assert "/record/" in page_for(client, table.hand.participants.first().user, table).text
    page = client.get(f"/hands/{table.hand.pk}/", headers={"User-Agent": "MicroMessenger/8"}).text
    assert "微信里不能下载文件" in page
    assert "/record/" not in page


def test_an_account_takes_its_history_away_and_then_deletes_it(table):
    finish_hand(table)
    services.close(table)
    leaver, stayer = (Caller(seat.user) for seat in table.hand.participants.exclude(user=None))
    for caller in (leaver, stayer):
        caller.ok("get", f"hands/{table.hand.pk}/review/")
    key = leaver.ok("post", f"hands/{table.hand.pk}/share/")["key"]
    data = json.loads("".join(privacy.export(leaver.user)))
    assert [share["key"] for share in data["shared_hands"]] == [key]
    assert [review["hand"] for review in data["reviews"]] == [table.hand.pk]
    assert [tally["self_draws"] for tally in data["statistics"]] == [1]

    privacy.delete_account(leaver.user)
    assert not Share.objects.exists()
    assert Review.objects.get().position == 1
    assert Played.objects.get().user == Tally.objects.get().user == stayer.user
