"""Advisory locks: how the processes on one PostgreSQL database know of each other."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from django.db import connection


class Lock(IntEnum):
    MIGRATING = 0x5A4E01
    SERVING = 0x5A4E02
    SECRET_KEY = 0x5A4E03


class InUseError(Exception):
    """Another server has the database, and the two cannot share it."""


class OtherKeyError(Exception):
    """A running server signs with another secret key."""


@contextmanager
def long_job() -> Iterator[None]:
    """One at a time on a database, and free to think for long inside a transaction."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s, 0)", [Lock.MIGRATING.value])
        cursor.execute("SET idle_in_transaction_session_timeout = 0")
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("RESET idle_in_transaction_session_timeout")
            cursor.execute("SELECT pg_advisory_unlock(%s, 0)", [Lock.MIGRATING.value])
