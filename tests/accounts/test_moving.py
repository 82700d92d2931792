import pytest
from django.test import Client
from django.utils import timezone

from accounts import moving, services
from accounts.models import MoveCode, User
from accounts.views.entry import ALL_CODE_TRIES, CODE_TRIES
from tests.accounts.people import device, errors, who

FULL_WIDTH = {ord("0") + digit: 0xFF10 + digit for digit in range(10)} | {ord(" "): "\u3000"}


def enter(client, code, **more):
    return client.post("/accounts/move/", {"code": code, **more})


def test_a_code_opens_the_account_in_one_other_browser(guest):
    first, second, third = device(guest), Client(), Client()
    code = first.post("/me/move/").context["code"]
    assert code.replace(" ", "") not in MoveCode.objects.get().digest
    enter(second, f" {code.translate(FULL_WIDTH)}\u200b\n")
    assert "用过" in errors(enter(third, code))["code"]
    assert [who(first), who(second), who(third)] == [guest.pk, guest.pk, None]


@pytest.mark.parametrize(
    "spoil",
    [
        moving.issue_code,
        lambda guest: MoveCode.objects.update(expires_at=timezone.now()),
        lambda guest: User.objects.update(is_active=False),
        lambda guest: User.objects.update(is_guest=False),
        lambda guest: services.end_other_sessions(guest, None),
    ],
    ids=["replaced", "expired", "closed", "signed up", "others logged out"],
)
def test_a_code_stops_working(guest, spoil):
    code = moving.issue_code(guest)
    spoil(guest)
    assert moving.redeem_code(code) is None


def test_a_slip_spends_no_code_and_loses_no_guest(guest):
    code, other = moving.issue_code(guest), services.create_guest()
    client = device(other)
    assert "12 位" in errors(enter(client, code[1:]))["code"]
    assert list(errors(enter(client, code))) == ["leave_guest"]
    assert who(client) == other.pk
    enter(client, code, leave_guest="on")
    assert who(client) == guest.pk


def test_a_member_gets_no_code(member):
    assert device(member).post("/me/move/").url == "/me/"
    assert not MoveCode.objects.exists()


@pytest.mark.parametrize(
    ("limit", "address"), [(CODE_TRIES, "127.0.0.1"), (ALL_CODE_TRIES, "203.0.113.1")]
)
def test_guessing_is_limited_by_address_and_across_the_site(guest, use_up, limit, address):
    use_up(limit)
    client = Client(REMOTE_ADDR=address)
    assert enter(client, "0" * 12).status_code == 200
    assert enter(client, moving.issue_code(guest)).status_code == 429
