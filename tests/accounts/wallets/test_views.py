import json
import re

import pytest
from django.template import RequestContext, Template
from django.test import Client

from accounts.models import User
from accounts.services import create_guest
from accounts.wallets import charts, grants, ledger
from tests.accounts.wallets.helpers import balance, hold, player_with, set_balance, win

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true", "HX-Current-URL": "http://testserver/?variant=hunan"}


@pytest.fixture
def user(client):
    user = player_with(20_000)
    client.force_login(user)
    return user


def tag(rf, user, name):
    request = rf.get("/")
    request.user = user
    return Template(f"{{% load wallets %}}{{% {name} %}}").render(RequestContext(request)).strip()


def test_looking_makes_no_account(client):
    assert "20,000" in client.get("/wallet/").text
    assert client.get("/leaderboards/").status_code == 200
    assert client.get("/wallet/before/9/").status_code == 404
    assert client.post("/wallet/relief/claim/").status_code == 404
    assert not User.objects.exists()


def test_checking_in_updates_the_panel_and_the_masthead(client, user):
    for _ in range(2):
        response = client.post("/wallet/check-in/", headers=HTMX)
        assert "已连签 1 天，明天可领 2,500" in response.text
        assert '<span hx-swap-oob="innerHTML:#balance">22,000</span>' in response.text
        assert "<button" not in response.text
        assert "gold-changed" in response["HX-Trigger"]


def test_a_visitor_who_checks_in_becomes_a_guest_and_gets_fresh_forms(client):
    response = client.post("/wallet/check-in/", headers=HTMX)
    assert json.loads(response["HX-Location"])["path"] == "/?variant=hunan"
    assert balance(User.objects.get(is_guest=True)) == 22_000


def test_a_claim_needs_a_post_with_its_token_and_no_script(client, user):
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(set_balance(user, 0))
    for path in ("/wallet/relief/claim/", "/wallet/check-in/"):
        assert (strict.get(path).status_code, strict.post(path).status_code) == (405, 403)
        assert client.post(path).url == "/wallet/"
    assert balance(user) == 5_000


def test_the_streak_shows_its_latest_week(rf, user, set_clock):
    for day in range(1, 9):
        set_clock(f"2027-03-0{day} 12:00")
        grants.check_in(user.pk)
    set_clock("2027-03-09 12:00")
    panel = tag(rf, user, "check_in_panel")
    days = re.findall(r'<li class="(\w+)">(\d+)', panel)
    assert days == [*(("done", str(day)) for day in range(3, 9)), ("today", "9")]
    assert "领取 5,000" in panel


def test_relief_is_offered_only_under_the_threshold(rf, user):
    assert tag(rf, set_balance(user, 1_000), "relief_offer") == ""
    assert "领取 3,000" in tag(rf, set_balance(user, 999), "relief_offer")
    hold("hand:1", user.pk, 999)
    assert "这局打完" in tag(rf, user, "relief_offer")
    ledger.release("hand:1")
    for _ in range(3):
        grants.claim_relief(user.pk)
        set_balance(user, 0)
    offer = tag(rf, user, "relief_offer")
    assert "零点后" in offer
    assert "<button" not in offer


def test_the_wallet_shows_the_title_the_next_one_and_today(client, user):
    win(user, 66_400)
    page = client.get("/wallet/").text
    for shown in ("86,400", "牌桌常客", "13,600", "小有名气", "+66,400", "200,000,000"):
        assert shown in page
    assert "style=" not in page


def test_the_statement_pages_through_every_line_once_while_more_arrive(client, user):
    for hand in range(1, 60):
        win(user, 1, hand)
    win(player_with(0), 1, hand=500)
    path, hands, sizes = "/wallet/", [], []
    while path:
        response = client.get(path)
        hands += map(int, re.findall(r'href="/hands/(\d+)/"', response.text))
        sizes.append(len(response.context["statement"].entries))
        path = "".join(re.findall(r"/wallet/before/\d+/", response.text))
        win(user, 1, hand=100 + len(sizes))
    assert (hands, sizes) == (list(range(59, 0, -1)), [20, 20, 20])


@pytest.mark.parametrize(
    ("path", "status"),
    [("/leaderboards/?board=year", 404), (f"/wallet/before/{10**30}/", 200)],
)
def test_odd_addresses_are_no_error(client, user, path, status):
    assert client.get(path).status_code == status


def test_the_chart_draws_only_the_latest_changes(user, monkeypatch):
    monkeypatch.setattr(charts, "MOST_CHANGES", 2)
    for gold in (-10_000, 5_000, 4_000):
        win(user, gold)
    chart = charts.balance_chart(user.pk)
    assert chart.levels == (20_000, 15_000, 10_000)
    assert chart.points == "0.0,100.0 50.0,50.0 100.0,10.0"


@pytest.mark.parametrize("board", ["gold", "today", "week"])
def test_a_leaderboard_shows_names_as_text_and_marks_the_viewer(client, user, board):
    User.objects.filter(pk=user.pk).update(nickname="<i>陈")
    win(user, 1)
    page = client.get("/leaderboards/", {"board": board}).text
    assert page.count("<bdi>&lt;i&gt;陈</bdi>") == page.count('<li aria-current="true">') == 1
    for _ in range(5):
        win(create_guest(), 2)
    further_down = client.get("/leaderboards/", {"board": board}).text
    assert further_down.count('<li aria-current="true">') == 2  # also pinned above the list
