"""Tables whose rows the database itself refuses to change or delete.

The triggers are installed after every `migrate`, not by migrations, because SQLite silently drops
a table's triggers whenever Django alters it.
"""

from collections.abc import Iterable
from typing import Any, TypeVar

from django.db import connection, models, transaction
from django.db.migrations import Migration

_Model = TypeVar("_Model", bound=type[models.Model])
_models: list[type[models.Model]] = []


def append_only(model: _Model) -> _Model:
    """Decorates a model."""
    _models.append(model)
    return model


def unguarded() -> list[type[models.Model]]:
    """The append-only models whose triggers are missing, disabled or altered."""
    return [model for model in _migrated() if not _triggers(model).are_intact()]


@transaction.atomic
def guard(**_: Any) -> None:
    """Receives `post_migrate`."""
    for model in unguarded():
        _triggers(model).drop()
        _triggers(model).create()


def lift(plan: Iterable[tuple[Migration, bool]], **_: Any) -> None:
    """Receives `pre_migrate`, and frees the tables of the apps that are about to be migrated."""
    apps = {migration.app_label for migration, _backwards in plan}
    for model in _migrated():
        if model._meta.app_label in apps:
            _triggers(model).drop()


class _SQLiteTriggers:
    def __init__(self, model: type[models.Model]) -> None:
        meta = model._meta
        keys = [[field.name] for field in meta.fields if field.unique]
        keys += [list(constraint.fields) for constraint in meta.total_unique_constraints]
        columns = {field.name: field.column for field in meta.fields}
        clash = " OR ".join(
            "(" + " AND ".join(f'"{columns[name]}" = NEW."{columns[name]}"' for name in key) + ")"
            for key in keys
        )
        table = meta.db_table
        events = {
            "update": f"UPDATE ON {table}",
            "delete": f"DELETE ON {table}",
            # INSERT OR REPLACE deletes the row in its way without firing the trigger above.
            "replace": f"INSERT ON {table} WHEN EXISTS (SELECT 1 FROM {table} WHERE {clash})",  # noqa: S608
        }
        self.statements = {
            f"{table}_no_{name}": f"CREATE TRIGGER {table}_no_{name} BEFORE {event} "
            f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
            for name, event in events.items()
        }

    def are_intact(self) -> bool:
        installed = _run("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
        return self.statements.items() <= set(installed)

    def create(self) -> None:
        for statement in self.statements.values():
            _run(statement)

    def drop(self) -> None:
        for name in self.statements:
            _run(f"DROP TRIGGER IF EXISTS {name}")


class _PostgreSQLTriggers:
    BODY = "BEGIN RAISE restrict_violation USING MESSAGE = TG_TABLE_NAME || ' is append-only'; END"
    EVENTS = "BEFORE DELETE OR UPDATE OR TRUNCATE ON"
    ACTION = "FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"

    def __init__(self, model: type[models.Model]) -> None:
        self.table = model._meta.db_table
        self.statement = f"CREATE TRIGGER append_only {self.EVENTS} {self.table} {self.ACTION}"

    def are_intact(self) -> bool:
        return (self.statement, self.BODY) in _run(
            "SELECT pg_get_triggerdef(t.oid, true), prosrc "
            "FROM pg_trigger t JOIN pg_proc p ON p.oid = tgfoid WHERE tgenabled IN ('O', 'A')"
        )

    def create(self) -> None:
        _run(
            "CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger "
            f"LANGUAGE plpgsql AS $${self.BODY}$$"
        )
        _run(self.statement)

    def drop(self) -> None:
        _run(f"DROP TRIGGER IF EXISTS append_only ON {self.table}")


def _triggers(model: type[models.Model]) -> _SQLiteTriggers | _PostgreSQLTriggers:
    return _SQLiteTriggers(model) if connection.vendor == "sqlite" else _PostgreSQLTriggers(model)


def _migrated() -> list[type[models.Model]]:
    tables = connection.introspection.table_names()
    return [model for model in _models if model._meta.db_table in tables]


def _run(sql: str) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return list(cursor.fetchall()) if cursor.description else []
