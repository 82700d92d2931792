"""Daphne's WebSocket, which by itself would queue without bound in both directions.

Nearly every message in is one short frame of ASCII, and nearly every message out is a view. Those
two take short cuts, and all else is left to Autobahn.
"""

import struct
import time
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from zhaniao.rounds import rounds

MOST_FRAMES_A_SECOND = 500
"""Of any kind, since pings and fragments never reach the application's own limit."""
MOST_UNREAD = 100

# RFC 6455, section 5.2.
_WHOLE_TEXT, _MASKED = 0x81, 0x80
_SHORT, _MEDIUM = range(1, 126), range(126, 2**16)
_medium_header = struct.Struct("!BBH").pack


def short_text(data: bytes) -> bytes | None:
    """The payload, if `data` is exactly one whole, short, masked message of ASCII."""
    size = len(data) - 6
    if size not in _SHORT or data[0] != _WHOLE_TEXT or data[1] != _MASKED | size:
        return None
    mask = (data[2:6] * 32)[:size]
    payload = (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(size)
    return payload if payload.isascii() else None


class CappedSocket(WebSocketProtocol):  # type: ignore[misc]
    __hash__ = object.__hash__  # as Daphne's, but quicker
    _second = 0
    _frames = 0
    _is_between_messages = False

    @classmethod
    def adopt_options(cls, factory: Any) -> None:
        """Autobahn would copy them to each socket, and pretty-print them for an unlogged line."""
        for name in cls.CONFIG_ATTRS:
            option = getattr(factory, name)
            setattr(cls, name, staticmethod(option) if callable(option) else option)
        cls.CONFIG_ATTRS = ()

    def onOpen(self) -> None:  # noqa: N802
        super().onOpen()
        # Let go of the HTTP request that it began as, which has been read by now.
        self.transport.unregisterProducer()
        self.http_headers.clear()
        self.clean_headers.clear()
        self.http_request_data = self.http_response_data = self.send_queue = None
        rounds.add(self.transport)

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        rounds.remove(self.transport)
        super().connectionLost(reason)
        self.is_closed = None  # it refers back to this socket, which can now be freed at once

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        is_open = self.state == self.STATE_OPEN
        has_nothing_pending = is_open and self._is_between_messages and not self.autoPingTimeoutCall
        if has_nothing_pending and (payload := short_text(data)):
            self._count_frame()
            self.onMessage(payload, False)
            return
        self._dataReceived(data)  # Autobahn's own first colours a debug line that nobody logs
        self._is_between_messages = is_open and not (
            self.data or self.current_frame or self.inside_message
        )

    def onFrameBegin(self) -> None:  # noqa: N802
        super().onFrameBegin()
        self._count_frame()

    def serverSend(self, content: Any, binary: bool = False) -> None:  # noqa: N802
        """`sendMessage` would hold what goes out to the size limit that is for what comes in."""
        if self.state == self.STATE_OPEN:
            payload = content if binary else content.encode()
            self.sendPreparedMessage(self.factory.prepareMessage(payload, binary))

    def write_text(self, text: bytes) -> None:
        if self.state == self.STATE_OPEN and len(text) in _MEDIUM:
            self.sendData(_medium_header(_WHOLE_TEXT, _MEDIUM.start, len(text)) + text)
        else:
            self.serverSend(text.decode())

    def sendData(self, data: bytes, *_: Any, **__: Any) -> None:  # noqa: N802
        """The system's buffer is the only queue. A client that lets it fill is not reading.

        This also spares Twisted two changes to its poll set and a turn of the loop.
        """
        if self.state == self.STATE_CLOSED:
            return
        try:
            is_sent = self.transport.socket.send(data) == len(data)
        except OSError:
            is_sent = False
        if not is_sent:
            self.dropConnection(abort=True)

    def _count_frame(self) -> None:
        second = int(time.monotonic())
        self._frames = self._frames + 1 if second == self._second else 1
        self._second = second
        if self._frames > MOST_FRAMES_A_SECOND or self.application_queue.qsize() > MOST_UNREAD:
            self.dropConnection(abort=True)
