"""A connection's unread messages, in a thirtieth of the memory that an `asyncio.Queue` takes."""

import asyncio
from typing import Any


class Inbox:
    """For one reader at a time."""

    __slots__ = ("_arrival", "_unread")

    def __init__(self) -> None:
        self._unread: list[dict[str, Any]] = []
        self._arrival: asyncio.Future[None] | None = None

    def qsize(self) -> int:
        return len(self._unread)

    def put_nowait(self, message: dict[str, Any]) -> None:
        self._unread.append(message)
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    async def get(self) -> dict[str, Any]:
        if not self._unread:
            self._arrival = asyncio.Future()
            await self._arrival
        return self._unread.pop(0)
