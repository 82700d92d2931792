import json

import pytest

from accounts import privacy, services, tokens
from accounts.models import Token
from tests.accounts.people import PASSWORD, device, errors
from tests.api import Caller


def test_a_token_is_shown_once_and_stored_hashed(member):
    browser = device(member)
    made = browser.post("/me/tokens/", {"name": "<b>脚本", "password": PASSWORD})
    secret = made.context["secret"]
    assert secret in made.text
    assert "no-store" in made["Cache-Control"]
    assert tokens.find(secret).user == member
    listed, exported = browser.get("/me/tokens/").text, "".join(privacy.export(member))
    assert "&lt;b&gt;脚本" in listed
    assert secret[3:] not in f"{listed}{exported}{[*Token.objects.values()]}{dict(browser.session)}"
    [row] = json.loads(exported)["tokens"]
    assert list(row) == ["name", "created_at", "used_at"]
    assert row["used_at"]


def test_a_member_must_give_their_password(member):
    response = device(member).post("/me/tokens/", {"name": "script", "password": "wrong"})
    assert list(errors(response)) == ["password"]
    assert not Token.objects.exists()


def test_a_token_cannot_make_another(guest):
    assert "/accounts/login/" in Caller(guest).post("/me/tokens/", {"name": "more"}).url
    assert Token.objects.count() == 1


def test_an_account_has_only_so_many(guest):
    browser = device(guest)
    for _ in range(tokens.MOST_TOKENS + 1):
        response = browser.post("/me/tokens/", {"name": "script"})
    assert "10" in errors(response)["__all__"]
    assert Token.objects.count() == tokens.MOST_TOKENS


def test_only_its_owner_revokes_a_token(member, guest):
    caller = Caller(member)
    revoke = f"/me/tokens/{Token.objects.get().pk}/revoke/"
    device(guest).post(revoke)
    caller.ok("get", "me/")
    device(member).post(revoke)
    assert caller.refusal("get", "me/") == (401, "bad_token")


@pytest.mark.parametrize(
    "change",
    [
        privacy.delete_account,
        lambda user: services.end_other_sessions(user, None),
        lambda user: (user.set_password(PASSWORD), user.save()),
        lambda user: services.sign_up(user, username="a", password="b", nickname="阿三", email=""),
    ],
    ids=["deletion", "logging out others", "new password", "signing up"],
)
def test_what_logs_out_other_devices_revokes_tokens(
    guest, change, ended, django_capture_on_commit_callbacks
):
    digest = tokens.find(tokens.issue(guest, "script")).digest
    with django_capture_on_commit_callbacks(execute=True):
        change(guest)
    assert not Token.objects.exists()
    assert ended == [(guest.pk, digest)]
