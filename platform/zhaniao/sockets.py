"""Daphne's WebSocket, which by itself would queue without bound in both directions."""

import time
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

MOST_FRAMES_A_SECOND = 500
"""Of any kind, since pings and fragments never reach the application's own limit."""
MOST_UNREAD = 100


class CappedSocket(WebSocketProtocol):  # type: ignore[misc]
    _second = 0
    _frames = 0

    def onOpen(self) -> None:  # noqa: N802
        super().onOpen()
        self.transport.unregisterProducer()  # lets go of the HTTP channel that it began as

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        self._dataReceived(data)  # Autobahn's own first colours a debug line that nobody logs

    def onFrameBegin(self) -> None:  # noqa: N802
        super().onFrameBegin()
        second = int(time.monotonic())
        self._frames = self._frames + 1 if second == self._second else 1
        self._second = second
        if self._frames > MOST_FRAMES_A_SECOND or self.application_queue.qsize() > MOST_UNREAD:
            self.dropConnection(abort=True)

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:  # noqa: N802
        """`sendMessage` would hold what goes out to the size limit that is for what comes in."""
        if self.state == self.STATE_OPEN:
            payload = content if isinstance(content, bytes) else content.encode()
            self.sendPreparedMessage(self.factory.prepareMessage(payload, binary))

    def sendData(self, data: bytes, *_: Any, **__: Any) -> None:  # noqa: N802
        """The system's buffer is the only queue. A client that lets it fill is not reading.

        This also spares Twisted two changes to its poll set and a turn of the loop.
        """
        if self.state != self.STATE_CLOSED and self.transport.writeSomeData(data) != len(data):
            self.dropConnection(abort=True)
