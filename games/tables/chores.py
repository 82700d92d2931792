"""Tasks that nobody waits for."""

import asyncio
from collections.abc import Coroutine
from contextvars import Context


class Chores:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()  # the loop keeps only weak references

    def start(self, work: Coroutine[None, None, None]) -> None:
        """In a new context, since a request's would tie the work to that request's thread."""
        task = asyncio.create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def cancel(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


chores = Chores()
