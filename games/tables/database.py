"""The one thread on which this process's tables use the database."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import Error, connection

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

# Channels' own helper would open a connection for every call, and queue behind log-ins.
_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="tables")


async def run(work: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
    def on_thread() -> _Result:
        try:
            return work(*arguments)
        except Error:
            connection.close()  # it may be broken; the next call opens another
            raise

    return await asyncio.get_running_loop().run_in_executor(_thread, on_thread)


async def disconnect() -> None:
    """Returns once all the work before it is done."""
    await run(lambda: connection.close())  # noqa: PLW0108 (looked up on that thread)
