"""Writing millions of rows to SQLite, with none of the ORM's work for each."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

from django.db import connection, transaction
from django.db.models import Model

from tests.triggers import triggers_lifted

BATCH = 2_000


class Rows:
    """New rows of a model, from the columns named. The others get one default for all."""

    def __init__(self, model: type[Model], names: str, **same: Any) -> None:
        given, blank = [model._meta.get_field(name) for name in names.split()], model(**same)
        auto = model._meta.auto_field
        rest = [f for f in model._meta.concrete_fields if f not in given and f is not auto]
        self._rest = tuple(f.get_db_prep_save(getattr(blank, f.attname), connection) for f in rest)
        columns = [f'"{field.column}"' for field in given + rest]
        marks = ", ".join("?" * len(columns))
        self._sql = f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES ({marks})"  # noqa: S608
        self._waiting: list[tuple[Any, ...]] = []
        self.count = model._default_manager.count()
        _open.append(self)

    def add(self, *values: Any) -> int:
        """Returns the row's id, as nothing has been deleted."""
        self._waiting.append(values + self._rest)
        self.count += 1
        if len(self._waiting) == BATCH:
            self.flush()
        return self.count

    def flush(self) -> None:
        connection.connection.executemany(self._sql, self._waiting)
        self._waiting.clear()


_open: list[Rows] = []


@contextmanager
def in_bulk() -> Iterator[None]:
    """The indexes stay, so that their pages are as full as a real site leaves them."""
    run = connection.cursor().execute
    for pragma in "journal_mode = OFF", "synchronous = OFF", "cache_size = -2000000":
        run(f"PRAGMA {pragma}")
    with triggers_lifted(), connection.constraint_checks_disabled(), transaction.atomic():
        yield
        while _open:
            _open.pop().flush()
    connection.close()


def stamp(seconds: float) -> str:
    """A Unix time as Django stores it."""
    return str(datetime.fromtimestamp(seconds, UTC).replace(tzinfo=None))
