"""One commit for many tables, since a commit costs far more than what one table has to write."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from games.tables import database

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class Gatherer(Generic[_Item, _Result]):
    """After each call of `commit`, items gather for `seconds()` before the next."""

    def __init__(
        self,
        lane: database.Lane,
        commit: Callable[[Sequence[_Item]], _Result],
        seconds: Callable[[], float],
    ) -> None:
        self._lane, self._commit, self._seconds = lane, commit, seconds
        self._waiting: list[tuple[_Item, asyncio.Future[_Result]]] = []
        self._writer: asyncio.Task[None] | None = None

    def add(self, item: _Item) -> asyncio.Future[_Result]:
        """Gives what `commit` returns for the batch that the item is in."""
        committed = asyncio.get_running_loop().create_future()
        self._waiting.append((item, committed))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_all())
        return committed

    async def _write_all(self) -> None:
        # The gathering comes after a commit, so a lone item never waits.
        while batch := self._waiting:
            self._waiting = []
            await self._write(batch)
            await asyncio.sleep(self._seconds())

    async def _write(self, batch: list[tuple[_Item, asyncio.Future[_Result]]]) -> None:
        try:
            result = await self._lane(self._commit, [item for item, _ in batch])
        except Exception as error:  # noqa: BLE001 (each table is handed it)
            for item, committed in batch:
                if len(batch) > 1 and not database.is_outage(error):
                    await self._write([(item, committed)])  # so that one bad item fails alone
                elif not committed.cancelled():
                    committed.set_exception(error)
        else:
            for _, committed in batch:
                if not committed.cancelled():
                    committed.set_result(result)
