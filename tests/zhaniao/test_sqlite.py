from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction

from accounts import sql
from accounts.models import OwnerInvitation, User
from zhaniao.sqlite.base import write_lock

pytestmark = pytest.mark.django_db(transaction=True)


def test_commits_are_durable():
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL


def test_the_lock_spans_the_outer_transaction_but_not_its_hooks():
    held = []
    with transaction.atomic():
        with transaction.atomic():
            transaction.on_commit(lambda: held.append(write_lock.locked()))
        held.append(write_lock.locked())
    assert held == [True, False]


def test_every_way_out_of_a_transaction_frees_the_lock():
    with suppress(ZeroDivisionError), transaction.atomic():
        raise ZeroDivisionError
    assert not write_lock.locked()

    with pytest.raises(IntegrityError), transaction.atomic():  # foreign keys fail at the commit
        User.groups.through.objects.create(user_id=404, group_id=404)
    assert not write_lock.locked()

    with transaction.atomic():
        connection.close()
    assert not write_lock.locked()


def test_a_lone_write_waits_for_the_lock_and_a_read_does_not(monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.01)
    with write_lock:
        assert not OwnerInvitation.objects.exists()
        with pytest.raises(OperationalError, match="another thread"):
            OwnerInvitation.objects.create(digest="a")
        assert sql.run("SELECT %s", 1) == [(1,)]
        with pytest.raises(OperationalError, match="another thread"):
            sql.run("DELETE FROM rooms_ticket")


def test_a_direct_statement_keeps_to_djangos_errors_and_transactions():
    connection.ensure_connection()
    assert connection.can_run_directly
    with pytest.raises(OperationalError, match="no such table"):
        sql.run("SELECT 1 FROM nowhere")
    with transaction.atomic():
        transaction.set_rollback(True)
        with pytest.raises(transaction.TransactionManagementError):
            sql.run("SELECT 1")


def test_whoever_watches_queries_sees_every_one():
    seen = []
    with connection.execute_wrapper(lambda run, text, *rest: seen.append(text) or run(text, *rest)):
        sql.run("SELECT 1")
    assert seen == ["SELECT 1"]


def test_threads_lose_no_update():
    def add_rows(_):
        for _ in range(10):
            with transaction.atomic():
                OwnerInvitation.objects.create(digest=str(OwnerInvitation.objects.count()))
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add_rows, range(4)))
    assert OwnerInvitation.objects.count() == 40
