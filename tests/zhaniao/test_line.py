"""Quick starts that share a transaction, through the real middleware and views."""

from contextlib import suppress

import pytest
from django.db import DatabaseError, connection, transaction
from django.test.utils import CaptureQueriesContext

from accounts.door.models import Maintenance
from accounts.models import Session, User
from accounts.wallets.models import Wallet
from games.rooms import queue, tasks
from games.rooms.models import Ticket
from zhaniao.line import Asked, answer_all
from zhaniao.pages import Pages

pytestmark = pytest.mark.django_db(transaction=True)
TOKEN = "a" * 32


def asked(method="POST", variant="hunan", token=TOKEN):
    headers = [
        (b"host", b"testserver"),
        (b"cookie", f"csrftoken={TOKEN}".encode()),
        (b"content-type", b"application/x-www-form-urlencoded"),
    ]
    scope = {"method": method, "path": "/play/", "headers": headers, "client": ("127.0.0.1", 1)}
    return Asked(scope, f"variant={variant}&csrfmiddlewaretoken={token}".encode())


def statuses(*line):
    return [response.status_code for response in answer_all(Pages()._response_to, line)]


def rows():
    return [model.objects.count() for model in (User, Wallet, Session, Ticket)]


@pytest.fixture(autouse=True)
def announced(monkeypatch):
    monkeypatch.setattr(tasks, "ticket_taken", (rooms := []).append)
    return rooms


def test_forms_share_one_commit_and_a_refusal_is_its_own(announced):
    line = asked(), asked("GET"), asked(variant="chess"), asked(token="b" * 32), asked()
    with CaptureQueriesContext(connection) as queries:
        assert statuses(*line) == [302, 302, 404, 403, 302]
    assert [query["sql"] for query in queries].count("COMMIT") == 1
    assert (rows(), len(announced)) == ([2] * 4, 2)


def test_a_line_reads_the_settings_once_and_the_next_reads_them_again():
    with CaptureQueriesContext(connection) as queries:
        statuses(asked(), asked(), asked())
    assert sum("door_maintenance" in query["sql"] for query in queries) == 1
    Maintenance(id=1, is_on=True).save()
    statuses(asked(), asked())
    assert Ticket.objects.count() == 3


def a_bug():
    raise ZeroDivisionError


def a_full_disk():
    """SQLite then rolls back the whole transaction by itself."""
    connection.connection.rollback()
    raise DatabaseError


def a_full_disk_that_is_hushed_up():
    with suppress(DatabaseError), transaction.atomic():
        a_full_disk()


@pytest.mark.parametrize("fault", [a_bug, a_full_disk, a_full_disk_that_is_hushed_up])
@pytest.mark.parametrize("at", [0, 2])
def test_after_a_fault_each_form_counts_exactly_once(monkeypatch, announced, fault, at):
    handle, calls = Pages()._response_to, iter(range(9))

    def faulty(each):
        response = handle(each)
        if next(calls) == at:
            fault()
        return response

    responses = answer_all(faulty, [asked()] * 3)
    keys = {response.cookies["sessionid"].value for response in responses}
    assert keys == set(Session.objects.values_list("pk", flat=True))
    assert (rows(), len(announced)) == ([3] * 4, 3)


def test_a_full_disk_in_a_view_costs_the_others_nothing(monkeypatch):
    join = queue.join
    monkeypatch.setattr(
        queue,
        "join",
        lambda user_id, room, standing: (
            a_full_disk() if room.variant == "xiangyin" else join(user_id, room, standing)
        ),
    )
    assert statuses(asked(), asked(), asked(variant="xiangyin")) == [302, 302, 500]
    assert Ticket.objects.count() == 2


def test_an_error_outside_the_view_is_handed_to_its_own_request():
    handle = Pages()._response_to
    line = [asked(), asked()._replace(scope={"method": "POST"}), asked()]
    first, error, last = answer_all(handle, line)
    assert (first.status_code, type(error), last.status_code) == (302, KeyError, 302)
    assert rows() == [2] * 4


def test_a_hook_that_fails_after_the_commit_has_nothing_run_twice(caplog):
    handle = Pages()._response_to

    def with_a_bad_hook(each):
        transaction.on_commit(a_bug)
        return handle(each)

    assert [each.status_code for each in answer_all(with_a_bad_hook, [asked()] * 2)] == [302] * 2
    assert rows() == [2] * 4
    assert "ZeroDivisionError" in caplog.text
