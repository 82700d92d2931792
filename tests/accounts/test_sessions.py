from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Session
from accounts.tasks import clear_expired
from tests.accounts.people import NEW_PASSWORD, PASSWORD, device, errors, who


def test_a_session_is_renewed_once_a_day(member, monkeypatch):
    client = device(member)
    client.get("/me/")
    with CaptureQueriesContext(connection) as queries:
        assert "sessionid" not in client.get("/me/").cookies
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}

    later = timezone.now() + timedelta(days=364)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert {"sessionid", "browser"} <= client.get("/me/").cookies.keys()
    assert Session.objects.get().expire_date == later + timedelta(days=365)


def test_a_session_from_the_first_release_stays_logged_in(member):
    client = device(member)
    session = client.session
    session["_auth_user_backend"] = "allauth.account.auth_backends.AuthenticationBackend"
    session.save()
    assert client.get("/me/").context["user"] == member


def test_only_expired_sessions_are_cleared(member, guest):
    device(member), device(guest)
    member.sessions.update(expire_date=timezone.now())
    clear_expired()
    assert Session.objects.get().user == guest


@pytest.mark.parametrize(
    ("page", "form", "still_in", "keys_ended"),
    [
        ("/accounts/logout/", {}, {"there"}, {"here"}),
        ("/me/log-out-others/", {}, {"here"}, {"there"}),
        ("/me/password/", {"oldpassword": PASSWORD, **NEW_PASSWORD}, {"here"}, {"here", "there"}),
        ("/me/delete/", {"password": PASSWORD, "understood": "on"}, set(), {"here", "there"}),
    ],
)
def test_every_ended_session_is_announced(
    member, guest, ended, django_capture_on_commit_callbacks, page, form, still_in, keys_ended
):
    devices = {"here": device(member), "there": device(member)}
    bystander = device(guest)
    keys = {name: client.session.session_key for name, client in devices.items()}
    with django_capture_on_commit_callbacks(execute=True):
        assert devices["here"].post(page, form).status_code == 302
        assert ended == []
    assert sorted(ended) == sorted((member.pk, keys[name]) for name in keys_ended)
    assert {name for name, client in devices.items() if who(client)} == still_in
    assert who(bystander) == guest.pk


def test_changing_the_password_takes_the_old_one(member, guest):
    refused = device(member).post("/me/password/", {"oldpassword": "guess", **NEW_PASSWORD})
    assert list(errors(refused)) == ["oldpassword"]
    assert device(guest).get("/me/password/").url == "/accounts/signup/"
