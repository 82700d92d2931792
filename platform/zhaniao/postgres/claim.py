"""A server's claim on its database, which lasts as long as the server does."""

import logging
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from django.conf import settings
from django.db import connection

from zhaniao.postgres.locks import InUseError, Lock, OtherKeyError

logger = logging.getLogger(__name__)

RENEW_SECONDS = 2
OTHER_KEYS = """
    SELECT 1 FROM pg_locks JOIN pg_database d ON d.oid = database
    WHERE datname = current_database() AND locktype = 'advisory' AND classid = %s AND objid <> %s
"""


@contextmanager
def serving(*, shared: bool) -> Iterator[None]:
    """Claim the database, alone or with other servers that share it and the secret key."""
    with connection.wrap_database_errors:
        claim = _Claim(connection.get_connection_params(), shared)
    stopped = threading.Event()
    threading.Thread(target=claim.keep, args=[stopped], name="claim", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
        claim.session.close()


class _Claim:
    """Has a connection of its own, outside the pool: the locks last as long as that does."""

    def __init__(self, parameters: dict[str, Any], shared: bool) -> None:
        self._parameters, self._shared = parameters, shared
        self.session = self._take()

    def keep(self, stopped: threading.Event) -> None:
        """A restart of the database forgets every lock."""
        while not stopped.wait(RENEW_SECONDS):
            try:
                if self.session.closed:
                    self.session = self._take()
                self.session.execute("SELECT 1")
            except psycopg.Error:
                self.session.close()
            except (InUseError, OtherKeyError) as error:
                logger.error("Stop one of the servers on this database. %s", error.__doc__)

    def _take(self) -> psycopg.Connection[Any]:
        session = psycopg.connect(**self._parameters, autocommit=True)
        try:
            self._lock(session)
        except BaseException:
            session.close()
            raise
        return session

    def _lock(self, session: psycopg.Connection[Any]) -> None:
        shared, alone = "SELECT pg_advisory_lock_shared(%s, %s)", "SELECT pg_advisory_lock(%s, %s)"
        session.execute("SET lock_timeout = '2s'")  # a server that was just killed lets go by then
        try:
            session.execute(shared if self._shared else alone, [Lock.SERVING.value, 0])
        except psycopg.errors.LockNotAvailable:
            raise InUseError from None
        key = [Lock.SECRET_KEY.value, zlib.crc32(settings.SECRET_KEY.encode()) >> 1]
        session.execute(shared, key)
        if session.execute(OTHER_KEYS, key).fetchone():
            raise OtherKeyError
