"""SQLite, with the process's writers waiting their turn at one lock.

SQLite's own lock is unfair: waiters sleep and retry, so a busy writer starves the rest.
"""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base, features

from zhaniao import data

WRITES = ("INSERT", "UPDATE", "DELETE")
write_lock = threading.Lock()


class DatabaseFeatures(features.DatabaseFeatures):
    minimum_database_version = max(
        (3, 35), features.DatabaseFeatures.minimum_database_version or ()
    )
    """For `RETURNING`."""


class Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        """Django's regular expression takes as long as a simple query does."""
        if param_names is None and "%%" not in query:
            return query.replace("%s", "?")
        return super().convert_query(query, param_names=param_names)


class DatabaseWrapper(base.DatabaseWrapper):
    features_class = DatabaseFeatures

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._has_turn = False
        self.execute_wrappers.append(self._queue_lone_write)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        data.private_file(Path(conn_params["database"]))
        return super().get_new_connection(conn_params)

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=Cursor)

    @property
    def can_run_directly(self) -> bool:
        """Unless the connection is yet to open, or somebody is watching its queries."""
        is_watched = self.queries_logged or len(self.execute_wrappers) > 1
        return self.connection is not None and not is_watched

    def run_directly(self, sql: str, values: list[Any]) -> Any:
        """Its rows. Django's layers of cursors take longer than a simple query does."""
        self.validate_no_broken_transaction()
        return self._queue_lone_write(self._fetch, sql, values)

    def _fetch(self, sql: str, values: list[Any]) -> Any:
        return self.create_cursor().execute(sql, values).fetchall()

    def _start_transaction_under_autocommit(self) -> None:
        self._wait_for_turn()
        try:
            self.cursor().execute("BEGIN IMMEDIATE")
        except BaseException:
            self._end_turn()
            raise

    def _set_autocommit(self, autocommit: bool) -> None:
        """`atomic` ends here, after its commit or rollback and before its on-commit hooks."""
        self._end_turn()
        super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._end_turn()

    def _queue_lone_write(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        """A write outside `atomic` is a transaction too."""
        if self._has_turn or not sql.startswith(WRITES):
            return execute(sql, *args)
        self._wait_for_turn()
        try:
            return execute(sql, *args)
        finally:
            self._end_turn()

    def _wait_for_turn(self) -> None:
        if not write_lock.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked by another thread")
        self._has_turn = True

    def _end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            write_lock.release()
