"""The threads on which this process's tables use the database."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import DataError, Error, IntegrityError, connection

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class Lane:
    """Channels' own helper would open a connection for every call, and queue behind log-ins."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix=name)

    async def __call__(
        self, work: Callable[[*_Arguments], _Result], *arguments: *_Arguments
    ) -> _Result:
        def on_thread() -> _Result:
            try:
                return work(*arguments)
            except Error:
                connection.close()  # it may be broken; the next call opens another
                raise

        return await asyncio.get_running_loop().run_in_executor(self._thread, on_thread)


run = Lane("tables")
run_urgently = Lane("journal")
"""For moves and the lease, which must not wait behind a crowd that is connecting."""


async def disconnect() -> None:
    """Returns once all the work before it is done."""
    for lane in run, run_urgently:
        await lane(lambda: connection.close())  # noqa: PLW0108 (looked up on that thread)


def is_outage(error: BaseException) -> bool:
    """Whether the machine is at fault and not the hand, so that waiting may mend it."""
    is_bad_data = isinstance(error, IntegrityError | DataError)
    return isinstance(error, Error | OSError | MemoryError) and not is_bad_data
