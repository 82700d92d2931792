import pytest
from django.core.management import CommandError, call_command
from django.core.management.sql import emit_post_migrate_signal, emit_pre_migrate_signal
from django.db import IntegrityError, connection, transaction
from django.db.migrations import Migration

from accounts.services import create_guest
from accounts.wallets import append_only
from accounts.wallets.models import Entry, Posting
from games.tables.models import HandRecord
from tests.games.rooms.helpers import finish_hand, room, seated, table_of

pytestmark = pytest.mark.django_db
SQLITE = connection.vendor == "sqlite"


def run(sql):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(sql)


@pytest.mark.parametrize("model", [Entry, Posting, HandRecord])
def test_the_database_refuses_every_way_to_change_or_remove_a_row(model):
    finish_hand(table_of(seated(room(), 20_000)[0]))
    connection.check_constraints()
    table, key = model._meta.db_table, model._meta.pk.column
    for sql in (
        f"UPDATE {table} SET {key} = {key}",
        f"DELETE FROM {table}",
        f"REPLACE INTO {table} SELECT * FROM {table}" if SQLITE else f"TRUNCATE {table} CASCADE",
    ):
        with pytest.raises(IntegrityError, match=f"{table} is append-only"):
            run(sql)


def test_the_database_refuses_a_second_posting_with_one_key():
    create_guest()
    insert = "REPLACE" if SQLITE else "INSERT"
    columns = "kind, reference, posted_at"
    with pytest.raises(IntegrityError):
        run(f"{insert} INTO wallets_posting ({columns}) SELECT {columns} FROM wallets_posting")


def test_a_trigger_that_is_there_but_does_nothing_is_found_and_put_right_by_migrate():
    if SQLITE:
        name = "wallets_entry_no_update"
        run(f"DROP TRIGGER {name}")
        run(f"CREATE TRIGGER {name} BEFORE UPDATE ON wallets_entry BEGIN SELECT 1; END")
    else:
        run("ALTER TABLE wallets_entry DISABLE TRIGGER append_only")
    assert append_only.unguarded() == [Entry]
    call_command("migrate", verbosity=0)
    assert append_only.unguarded() == []


@pytest.mark.django_db(transaction=True)
def test_a_migration_can_rewrite_its_own_apps_tables_which_are_then_guarded_again():
    create_guest()
    emit_pre_migrate_signal(0, False, "default", plan=[(Migration("any", "wallets"), False)])
    assert append_only.unguarded() == [Posting, Entry]
    assert Entry.objects.update(day=None) == 2
    emit_post_migrate_signal(0, False, "default")
    with pytest.raises(IntegrityError):
        Entry.objects.update(day=None)


def test_flush_cannot_empty_the_ledger(monkeypatch):
    operations = type(connection.ops)
    monkeypatch.delattr(operations, "execute_sql_flush")  # which the tests' own flushes use
    create_guest()
    connection.check_constraints()
    with pytest.raises(CommandError) as refusal:
        call_command("flush", interactive=False)
    assert "append-only" in str(refusal.value.__cause__)
