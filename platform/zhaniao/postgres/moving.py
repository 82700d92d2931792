"""Copying a stopped SQLite site into PostgreSQL: in one transaction, and a row at a time."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.migrations import Migration
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.wallets import append_only
from zhaniao import data
from zhaniao.postgres.claim import serving
from zhaniao.postgres.locks import long_job

quote = connection.ops.quote_name


def move() -> int:
    """Returns the number of rows. The SQLite file stays as it was."""
    path = settings.DATA_DIR / data.DATABASE
    if not path.exists():
        raise CommandError(_("There is no site in the database %(database)s.") % {"database": path})
    with data.server_lock(settings.DATA_DIR), closing(sqlite3.connect(path)) as source:
        _check_version(source)
        with serving(shared=False), long_job():
            call_command("migrate", interactive=False, verbosity=0)
            if User.objects.exists():
                raise CommandError(_("The database at DATABASE_URL already has accounts."))
            source.execute("BEGIN")  # every table as of one moment
            return _copy_site(source)


def _check_version(source: sqlite3.Connection) -> None:
    applied = set(source.execute("SELECT app, name FROM django_migrations"))
    if applied != MigrationLoader(None).disk_migrations.keys():
        raise CommandError(_("First run migrate without DATABASE_URL and REDIS_URL."))


@transaction.atomic
def _copy_site(source: sqlite3.Connection) -> int:
    models = [model for model in apps.get_models(include_auto_created=True) if _has_table(model)]
    tables = ", ".join(quote(model._meta.db_table) for model in models)
    append_only.lift([(Migration("all", app.label), False) for app in apps.get_app_configs()])
    with connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.execute(f"TRUNCATE {tables}")  # a new site has its default rooms, titles and groups
        rows = sum(_copy_table(source, cursor, model) for model in models)
        _continue_sequences(source.execute("SELECT name, seq FROM sqlite_sequence"), cursor)
        connection.check_constraints()
        cursor.execute(f"ANALYZE {tables}")
    append_only.guard()
    return rows


def _has_table(model: type[Model]) -> bool:
    return model._meta.managed and not model._meta.proxy


def _copy_table(source: sqlite3.Connection, cursor: Any, model: type[Model]) -> int:
    """PostgreSQL reads each value as SQLite stores it."""
    table = quote(model._meta.db_table)
    columns = ", ".join(quote(str(field.column)) for field in model._meta.local_concrete_fields)
    with cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
        for row in source.execute(f"SELECT {columns} FROM {table}"):  # noqa: S608
            copy.write_row(row)
    return int(cursor.rowcount)


def _continue_sequences(last_ids: Iterable[tuple[str, int]], cursor: Any) -> None:
    """From the last id ever given, not the last still there: references outlive their rows."""
    last_id = dict(last_ids)
    for sequence in connection.introspection.sequence_list():
        following = last_id.get(sequence["table"], 0) + 1
        cursor.execute("SELECT setval(%s, %s, false)", [quote(sequence["name"]), following])
