import re
from types import SimpleNamespace

import pytest
from django.http import HttpResponse
from django.urls import include, path

from accounts import guests, limits
from accounts.limits import RateLimit
from accounts.models import User
from accounts.services import create_guest

urlpatterns = [
    path("play", lambda request: HttpResponse(guests.ensure_player(request).pk)),
    path("", include("zhaniao.urls")),
]
pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]


@pytest.fixture
def clock(monkeypatch):
    """Allows one new guest in ten minutes, on a clock that the test sets."""
    clock = SimpleNamespace(now=60, time=lambda: clock.now)
    monkeypatch.setattr(limits, "time", clock)
    monkeypatch.setattr(guests, "NEW_GUESTS", RateLimit("guests", times=1, seconds=600))
    return clock


def arrive(client, address):
    client.cookies.clear()
    return client.get("/play", REMOTE_ADDR=address)


def test_a_guest_has_a_nickname_and_no_password():
    guest = create_guest()
    assert guest.is_guest
    assert re.fullmatch(r"牌友\d{4}", guest.nickname)
    assert not guest.has_usable_password()


def test_a_visitor_stays_the_same_guest_for_a_year(client, clock):
    first = client.get("/play")
    assert first.cookies["sessionid"]["max-age"] == 365 * 24 * 3600
    assert client.get("/play").text == first.text == str(User.objects.get().pk)


def test_too_many_new_guests_are_told_how_long_to_wait(client, clock):
    arrive(client, "203.0.113.1")
    refused = arrive(client, "203.0.113.1")
    assert (refused.status_code, refused["Retry-After"]) == (429, "540")
    assert "9 分钟" in refused.text
    assert User.objects.count() == 1
    clock.now = 600
    assert arrive(client, "203.0.113.1").status_code == 200


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("203.0.113.1", "203.0.113.2", 200),
        ("2001:db8:0:1::1", "2001:db8:0:1::2", 429),
        ("2001:db8:0:1::1", "2001:db8:0:2::1", 200),
        ("::ffff:203.0.113.1", "::ffff:203.0.113.2", 200),
    ],
)
def test_each_household_has_its_own_limit(client, clock, first, second, status):
    arrive(client, first)
    assert arrive(client, second).status_code == status
