from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import pytest
from django.contrib.auth import get_user
from django.db import connection
from django.urls import reverse

from accounts import services
from accounts.models import User
from tests.accounts.people import PASSWORD

FORM = {"username": "Boss", "password1": PASSWORD, "password2": PASSWORD}
pytestmark = pytest.mark.django_db


@pytest.fixture
def link():
    return reverse("create_owner", args=[services.invite_owner()])


def test_the_link_makes_one_logged_in_owner(client, link):
    assert client.post(link, FORM).url == "/"
    owner = get_user(client)
    assert (owner.username, owner.is_superuser, owner.is_guest) == ("boss", True, False)
    assert client.get(f"/admin/accounts/user/{owner.pk}/change/").status_code == 200
    assert client.post(link, {**FORM, "username": "second"}).status_code == 404
    assert services.invite_owner() is None


def test_a_used_link_stays_dead_without_an_owner(client, link):
    client.post(link, FORM)
    User.objects.update(is_superuser=False)
    assert client.get(link).status_code == 404


def test_a_wrong_token_or_a_weak_password_spends_nothing(client, link):
    assert client.post(reverse("create_owner", args=["guess"]), FORM).status_code == 404
    weak = client.post(link, {**FORM, "password1": "bird", "password2": "bird"})
    assert "密码至少要 8 个字符" in weak.text
    assert not User.objects.exists()
    assert client.get(link).status_code == 200


def test_a_guest_who_opens_the_link_keeps_their_account(client, link):
    guest = services.create_guest()
    client.force_login(guest)
    assert guest.username not in client.get(link).text
    client.post(link, FORM)
    owner = get_user(client)
    assert (owner.pk, owner.is_superuser, owner.is_guest) == (guest.pk, True, False)


@pytest.mark.django_db(transaction=True)
def test_a_race_for_the_link_has_one_winner():
    token = services.invite_owner()
    start = Barrier(6)

    def claim(number):
        start.wait()
        with suppress(services.InvalidInvitationError):
            services.create_owner(token, User(username=f"boss{number}"))
        connection.close()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(claim, range(6)))
    assert User.objects.count() == 1
