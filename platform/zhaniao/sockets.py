"""Daphne's WebSocket, which by itself would queue without bound in both directions."""

import time

from daphne.ws_protocol import WebSocketProtocol

MOST_FRAMES_A_SECOND = 500
"""Of any kind, since pings and fragments never reach the application's own limit."""
MOST_UNREAD = 100


class CappedSocket(WebSocketProtocol):  # type: ignore[misc]
    _second = 0
    _frames = 0

    def onOpen(self) -> None:  # noqa: N802
        """Twisted calls `pauseProducing` once 64 KiB wait behind the system's own buffer."""
        super().onOpen()
        self.transport.unregisterProducer()  # the HTTP channel that the socket began as
        self.transport.registerProducer(self, streaming=True)

    def pauseProducing(self) -> None:  # noqa: N802
        self.dropConnection(abort=True)

    def resumeProducing(self) -> None:  # noqa: N802
        pass

    def stopProducing(self) -> None:  # noqa: N802
        pass

    def onFrameBegin(self) -> None:  # noqa: N802
        super().onFrameBegin()
        second = int(time.monotonic())
        self._frames = self._frames + 1 if second == self._second else 1
        self._second = second
        if self._frames > MOST_FRAMES_A_SECOND or self.application_queue.qsize() > MOST_UNREAD:
            self.dropConnection(abort=True)

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:  # noqa: N802
        """Autobahn applies its size limit in both directions. Ours is for what comes in."""
        if self.state != self.STATE_OPEN:
            return
        self.maxMessagePayloadSize = 0
        try:
            super().serverSend(content, binary)
        finally:
            self.maxMessagePayloadSize = self.factory.maxMessagePayloadSize
