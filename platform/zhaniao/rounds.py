"""Reading sockets in rounds, once there are many.

A message that wakes the process finds its caches cold. A round's messages are read, played,
committed and announced together, which costs each of them a good deal less.
"""

import asyncio
import selectors
import sys
from typing import Any

MANY_SOCKETS = 200
"""Rounds start at this many, and stop at half as many."""
ROUND_SECONDS = 0.04
_CAN_WATCH_MANY = sys.platform != "win32"  # it has only `select`


class Rounds:
    """Of Twisted's transports, which the reactor does not watch meanwhile."""

    def __init__(self) -> None:
        self._descriptors: dict[Any, int] = {}
        self._selector: selectors.BaseSelector | None = None

    def add(self, transport: Any) -> None:
        self._descriptors[transport] = transport.fileno()
        if self._selector:
            self._take(self._selector, transport)
        elif _CAN_WATCH_MANY and len(self._descriptors) >= MANY_SOCKETS:
            self._selector = selectors.DefaultSelector()
            for each in self._descriptors:
                self._take(self._selector, each)
            self._go_round(self._selector)

    def remove(self, transport: Any) -> None:
        descriptor = self._descriptors.pop(transport, None)
        if self._selector and descriptor is not None:
            self._selector.unregister(descriptor)

    def _take(self, selector: selectors.BaseSelector, transport: Any) -> None:
        transport.stopReading()
        selector.register(self._descriptors[transport], selectors.EVENT_READ, transport)

    def _go_round(self, selector: selectors.BaseSelector) -> None:
        if len(self._descriptors) < MANY_SOCKETS // 2:
            self._selector = None
            selector.close()
            for transport in self._descriptors:
                transport.resumeProducing()
            return
        asyncio.get_running_loop().call_later(ROUND_SECONDS, self._go_round, selector)
        for key, _events in selector.select(0):
            self._read(key.data)

    def _read(self, transport: Any) -> None:
        try:
            has_ended = transport.doRead()
        except Exception:  # noqa: BLE001 (as Twisted does, such as for text that is not UTF-8)
            has_ended = True
        if has_ended:
            self.remove(transport)
            transport.abortConnection()


rounds = Rounds()
