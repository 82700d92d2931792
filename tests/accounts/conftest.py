from types import SimpleNamespace

import pytest

from accounts import limits
from accounts.models import User
from accounts.services import create_guest
from accounts.sessions import session_ended
from tests.accounts.people import PASSWORD


@pytest.fixture
def guest(db):
    return create_guest()


@pytest.fixture
def member(db):
    return User.objects.create_user("chen", "chen@example.com", PASSWORD, nickname="老陈")


@pytest.fixture
def use_up(monkeypatch, rf):
    """`use_up(limit)` leaves one use of it, on a clock that stands still."""
    monkeypatch.setattr(limits, "time", SimpleNamespace(time=lambda: 0))

    def spend(limit):
        request = rf.get("/")
        for _ in range(limit.times - 1):
            limit.spend(request)

    return spend


@pytest.fixture
def ended():
    """The sessions whose end has been announced, as (user id, key)."""
    heard = []

    def listen(user_id, session_key, **_):
        heard.append((user_id, session_key))

    session_ended.connect(listen)
    yield heard
    session_ended.disconnect(listen)
