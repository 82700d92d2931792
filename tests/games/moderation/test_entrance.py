from base64 import b32decode

import pytest
from django.test import Client
from django_otp.oath import totp
from django_otp.plugins.otp_totp.models import TOTPDevice

from tests.accounts.people import PASSWORD, device
from tests.games.moderation.helpers import logged, player_url, press, staff
from tests.games.rooms.helpers import player

pytestmark = pytest.mark.django_db
SET_UP = "/admin/second-factor/"


def is_in(client):
    return client.get("/admin/accounts/user/").status_code == 200


def turn_on(client):
    """The app's key, and the recovery codes."""
    key = b32decode(client.get(SET_UP).context["secret"])
    return key, client.post(SET_UP, {"code": f"{totp(key):06}"}).context["recovery_codes"]


def give(client, code):
    client.post("/admin/login/", {"code": code})
    return is_in(client)


def test_no_way_of_logging_in_gets_round_the_second_factor(moderator):
    first, already_in, by_site, by_admin = device(moderator), device(moderator), Client(), Client()
    key, recovery = turn_on(first)
    by_site.post("/accounts/login/", {"login": "moderator", "password": PASSWORD})
    by_admin.post("/admin/login/", {"username": "Moderator", "password": PASSWORD})
    assert list(map(is_in, (first, already_in, by_site, by_admin))) == [True, False, False, False]
    by_site.post(player_url(moderator.pk, "factor-off"), {"reason": "x"})
    assert by_site.get(SET_UP).status_code == 302
    next_code = f"{totp(key, drift=1):06}"
    assert give(by_site, f"{next_code[:3]} {next_code[3:]}")
    assert not give(by_admin, next_code)
    assert [give(client, recovery[0].upper()) for client in (by_admin, already_in)] == [True, False]


def test_wrong_codes_make_even_the_right_one_wait(moderator):
    key, _ = turn_on(device(moderator))
    client = device(moderator)
    assert not give(client, f"{totp(key, drift=9):06}")
    assert TOTPDevice.objects.get().throttling_failure_count == 1
    TOTPDevice.objects.update(throttling_failure_count=20)
    assert not give(client, f"{totp(key, drift=1):06}")


def test_only_an_owner_turns_it_off_for_another(moderator, operator, owner):
    turn_on(device(moderator))
    assert "只有站长" in press(operator, player_url(moderator.pk, "factor-off"))
    assert press(owner, player_url(moderator.pk, "factor-off")) == ""
    assert is_in(device(moderator))
    assert [kind for _, kind, _ in logged()] == ["factor_on", "factor_off"]


def test_wrong_passwords_lock_the_account_for_a_while(moderator, client):
    for _ in range(10):
        client.post("/admin/login/", {"username": "moderator", "password": "guess"})
    client.post("/admin/login/", {"username": "moderator", "password": PASSWORD})
    assert not is_in(client)


def test_an_owner_gives_roles_to_other_members(owner):
    member = staff("nobody")
    assert press(owner, player_url(member.pk, "roles"), chosen=["operators"]) == ""
    assert device(member).get("/admin/rooms/room/").status_code == 200
    assert press(owner, player_url(member.pk, "roles")) == ""
    assert not is_in(device(member))
    assert "注册" in press(owner, player_url(player(), "roles"), chosen=["owners"])
    assert "别的站长" in press(owner, player_url(owner.pk, "roles"))


def test_a_moderator_issues_no_reset_link_for_staff(moderator, operator):
    assert press(moderator, player_url(operator.pk, "reset-link"))
    assert logged() == []
