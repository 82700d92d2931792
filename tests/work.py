"""How much SQLite does for some code. Unlike a time, it is the same in every run."""

from contextlib import contextmanager
from types import SimpleNamespace

import pytest

STEPS_A_CALL = 10


@contextmanager
def counting(connection):
    """Gives the `queries` made, and the `steps` that SQLite's virtual machine took for them."""
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite counts its steps")
    count = SimpleNamespace(queries=0, steps=0)

    def note_query(execute, *arguments):
        count.queries += 1
        return execute(*arguments)

    def note_steps():
        count.steps += STEPS_A_CALL

    connection.ensure_connection()
    connection.connection.set_progress_handler(note_steps, STEPS_A_CALL)
    try:
        with connection.execute_wrapper(note_query):
            yield count
    finally:
        connection.connection.set_progress_handler(None, 0)
