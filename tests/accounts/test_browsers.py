import pytest
from django.db import connection
from django.http import HttpResponse
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import path

from accounts.browsers import browsers_of
from accounts.guests import ensure_player
from accounts.models import BrowserUse

urlpatterns = [path("play", lambda request: HttpResponse(ensure_player(request).pk))]
pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]


def play(client):
    return int(client.get("/play").text)


def test_accounts_in_one_browser_share_its_id(client, django_assert_num_queries):
    first = play(client)
    del client.cookies["sessionid"]
    second, elsewhere = play(client), play(Client())
    with django_assert_num_queries(1):
        found = browsers_of(iter([first, second, elsewhere, 0]))
    assert found[first] == found[second] != found[elsewhere]
    assert (len(found[first]), found[0]) == (1, frozenset())


def test_a_known_browser_costs_no_write(client):
    play(client)
    play(client)
    with CaptureQueriesContext(connection) as queries:
        play(client)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_lost_or_made_up_cookie_is_put_back(client):
    play(client)
    client.cookies["browser"] = "made-up"
    play(client)
    assert client.cookies["browser"].value.startswith(BrowserUse.objects.get().browser)
