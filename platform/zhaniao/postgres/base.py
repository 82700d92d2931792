"""PostgreSQL, with a pool that is quick to notice the server leaving and coming back."""

import time
from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError
from psycopg_pool import ConnectionPool, PoolTimeout

QUEUE_SECONDS = 20
"""How long a caller waits while the database is well and every connection is in use."""


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if (pool := self.pool) is None:
            return super().get_new_connection(conn_params)
        deadline, failures = time.monotonic() + QUEUE_SECONDS, _failures(pool)
        while time.monotonic() < deadline:
            try:
                connection = super().get_new_connection(conn_params)
            except PoolTimeout:
                if _failures(pool) > failures:
                    raise
                continue
            # The pool's own check sleeps after each dead connection, and a restart kills them all.
            try:
                ConnectionPool.check_connection(connection)
            except OperationalError:
                pool.putconn(connection)
            else:
                return connection
        raise PoolTimeout(f"no connection came free in {QUEUE_SECONDS} seconds")


def _failures(pool: Any) -> int:
    return int(pool.get_stats().get("connections_errors", 0))
