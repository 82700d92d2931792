"""What every route shares: authentication, errors, paging and throttling."""

from base64 import b64encode
from types import SimpleNamespace
from uuid import uuid4

import pytest

from accounts import limits, services, tokens
from accounts.api.throttling import REQUESTS
from accounts.door.models import Door, Maintenance, Newcomer
from accounts.sanctions.models import Sanction
from accounts.wallets import grants
from tests.api import Caller

pytestmark = pytest.mark.django_db


def test_a_stranger_is_asked_for_a_token():
    assert Caller().refusal("get", "me/") == (401, "not_authenticated")
    assert Caller().send("get", "me/")["WWW-Authenticate"] == "Bearer"


def test_a_token_counts_only_in_its_header(guest, member):
    secret, browser = tokens.issue(guest, "script"), Caller.in_browser(member.pk)

    def whose(header):
        return browser.send("get", "me/", headers={"Authorization": header}).json()

    assert whose(f" bearer  {secret} ")["id"] == guest.pk
    assert whose("Basic Zm9yOnByb3h5")["id"] == member.pk
    assert {whose(f"Bearer {wrong}")["code"] for wrong in ("", "é\0", secret[:-1])} == {"bad_token"}
    assert Caller().refusal("get", f"me/?access_token={secret}") == (401, "not_authenticated")


def test_a_session_needs_csrf_and_a_token_does_not(guest):
    browser = Caller.in_browser(guest.pk, enforce_csrf_checks=True)
    assert browser.refusal("post", "wallet/check-in/") == (403, "csrf_failed")
    browser.get("/api/docs/")
    proof = {"X-CSRFToken": browser.cookies["csrftoken"].value}
    assert browser.send("post", "wallet/check-in/", headers=proof).json()["granted"] == 2_000
    assert Caller(guest, enforce_csrf_checks=True).ok("post", "wallet/check-in/")["granted"] == 0


def test_a_shut_out_account_is_told_why(guest):
    callers = Caller(guest), Caller.in_browser(guest.pk)
    ban = Sanction.objects.create(user=guest, kind="ban", reason="Collusion")
    for caller in callers:
        assert caller.refusal("get", "rooms/") == (403, "shut_out")
        assert "Collusion" in caller.error["detail"]
    ban.delete()
    assert callers[0].ok("get", "me/")["id"] == guest.pk


def test_a_token_does_not_get_past_the_door(guest):
    caller, practice = Caller(guest), ("post", "practice/", {"variant": "hunan"})
    Door.objects.create(id=1, mode="approval")
    Newcomer.objects.create(user=guest)
    assert caller.refusal(*practice) == (403, "not_admitted")
    Newcomer.objects.all().delete()
    Maintenance.objects.create(id=1, is_on=True)
    assert caller.refusal(*practice) == (409, "maintenance")


def test_an_inactive_accounts_token_is_dead(guest):
    caller = Caller(guest)
    services.update(guest, is_active=False)
    assert caller.refusal("get", "me/") == (401, "bad_token")


def test_errors_outside_any_route_have_the_same_shape(guest, monkeypatch):
    caller = Caller(guest, enforce_csrf_checks=True, raise_request_exception=False)
    for path in ("nowhere/", "wallet/check-in", "/api/v2/me/", "hands/x/", "hands/%00/"):
        assert caller.refusal("post", path) == (404, "not_found")
    for path in ("me/", "/api/schema/", "/api/docs/"):
        assert caller.refusal("delete", path) == (405, "method_not_allowed")
    assert caller.refusal("get", "me/", headers={"Accept": "text/csv"}) == (406, "not_acceptable")
    assert caller.refusal("patch", "me/", "a=b", content_type="text/plain")[0] == 415
    assert caller.refusal("get", "me/", headers={"Host": "other.example"}) == (400, "bad_request")
    assert caller.refusal("get", "hands/?" + "a=1&" * 1001) == (400, "bad_request")
    monkeypatch.setattr(grants, "check_in", lambda user_id: 1 / 0)
    assert caller.refusal("post", "wallet/check-in/") == (500, "internal_server_error")


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[]",
        b"null",
        b"\xff",
        b'{"nickname": NaN}',
        b'{"nickname": "\\ud800"}',
        b'{"\\udfff": 1}',
        b'{"nickname": 1e999}',
        b'{"nickname": %b}' % (b"9" * 5_000),
        b'{"nickname": %b}' % (b"[" * 100_000),
        b'{"a":' * 100_000,
    ],
    ids=lambda body: ascii(body[:20]),
)
def test_a_malformed_body_is_refused(guest, body):
    assert Caller(guest).refusal("patch", "me/", body) == (400, "malformed")


def test_a_body_may_have_a_bom(guest):
    body = '\ufeff{"nickname": "老陈"}\r\n'.encode()
    assert Caller(guest).ok("patch", "me/", body)["nickname"] == "老陈"


def test_errors_are_in_the_accounts_language(guest):
    caller = Caller(guest)
    services.update(guest, language="zh-hans")
    caller.refusal("post", "practice/", {})
    assert "必填" in caller.error["fields"]["variant"][0]


def test_pages_neither_skip_nor_repeat(guest, django_assert_num_queries):
    for amount in range(1, 8):
        grants.adjust(guest, amount, uuid4())
    caller, seen = Caller(guest), []
    page = caller.ok("get", "wallet/statement/?limit=3")
    grants.adjust(guest, 99, uuid4())
    while page["next"]:
        seen += page["results"]
        with django_assert_num_queries(3):
            page = caller.ok("get", page["next"])
    assert [entry["amount"] for entry in seen + page["results"]] == [7, 6, 5, 4, 3, 2, 1, 20_000]


@pytest.mark.parametrize("cursor", [b"p=abc", b"p=%00", b"p=" + b"9" * 30, b"o=-1", b"\xff"])
def test_a_made_up_cursor_is_not_found(guest, cursor):
    path = f"wallet/statement/?cursor={b64encode(cursor).decode()}"
    assert Caller(guest).refusal("get", path) == (404, "not_found")


def test_an_account_has_one_allowance_for_all_its_keys(guest, member, monkeypatch, rf):
    monkeypatch.setattr(limits, "time", SimpleNamespace(time=lambda: 15))
    for _ in range(REQUESTS.times - 1):
        REQUESTS.spend(rf.get("/"), account=guest.pk)
    Caller(guest).ok("get", "me/")
    assert Caller(guest).refusal("get", "me/") == (429, "throttled")
    assert Caller.in_browser(guest.pk).send("get", "me/")["Retry-After"] == "45"
    Caller(member).ok("get", "me/")


def test_strangers_are_throttled_by_address(use_up):
    use_up(REQUESTS)
    Caller().ok("get", "games/")
    assert Caller().refusal("get", "games/") == (429, "throttled")
    wrong = {"Authorization": "Bearer wrong"}
    assert Caller().refusal("get", "me/", headers=wrong) == (429, "throttled")
    Caller(REMOTE_ADDR="127.0.0.2").ok("get", "games/")
