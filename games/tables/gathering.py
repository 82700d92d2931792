"""One trip to the database for many tables, since a trip costs far more than one table's share."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from games.tables import database

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class Gatherer(Generic[_Item, _Result]):
    """`work` gives each item its result, or its own error.

    Batches start `seconds()` apart unless they are full, so a lone item never waits.
    """

    def __init__(
        self,
        lane: database.Lane,
        work: Callable[[Sequence[_Item]], Sequence[_Result | Exception]],
        seconds: Callable[[], float] = lambda: 0,
        most: int = 100,  # which keeps transactions short, even after a stall or a restart
    ) -> None:
        self._lane, self._work, self._seconds, self._most = lane, work, seconds, most
        self._waiting: deque[tuple[_Item, asyncio.Future[_Result]]] = deque()
        self._runner: asyncio.Task[None] | None = None
        self._next_at = 0.0

    def __call__(self, item: _Item) -> asyncio.Future[_Result]:
        done: asyncio.Future[_Result] = asyncio.Future()
        self._waiting.append((item, done))
        if self._runner is None or self._runner.done():
            self._runner = asyncio.create_task(self._run_all())
        return done

    async def _run_all(self) -> None:
        while self._waiting:
            if (rest := self._next_at - time.monotonic()) > 0:
                await asyncio.sleep(rest)
            batch: list[tuple[_Item, asyncio.Future[_Result]]] = []
            while self._waiting and len(batch) < self._most:
                if not (each := self._waiting.popleft())[1].cancelled():
                    batch.append(each)
            self._next_at = time.monotonic() + (self._seconds() if len(batch) < self._most else 0)
            if batch:
                await self._run(batch)

    async def _run(self, batch: list[tuple[_Item, asyncio.Future[_Result]]]) -> None:
        try:
            results = await self._lane(self._work, [item for item, _ in batch])
        except Exception as error:  # noqa: BLE001 (each table is handed it)
            if len(batch) > 1 and not database.is_outage(error):
                for each in batch:
                    await self._run([each])  # so that one bad item fails alone
                return
            results = [error] * len(batch)
        for (_, done), result in zip(batch, results, strict=True):
            if done.cancelled():
                continue
            if isinstance(result, Exception):
                done.set_exception(result)
            else:
                done.set_result(result)
