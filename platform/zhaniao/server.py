"""Daphne, with limits on what it reads and a life cycle around it."""

import asyncio
import signal
from collections.abc import Callable
from functools import partial
from typing import Any

from daphne.server import Server, twisted_loop  # isort: skip (first: it installs the reactor)
from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import HTTPFactory, WebRequest
from django.conf import settings

from games.tables.consumers import WRITE_TEXT
from zhaniao import asgi
from zhaniao.inbox import Inbox
from zhaniao.serving import BACKLOG, PING_SECONDS, TOO_LARGE, ListenError, site_running
from zhaniao.sockets import CappedSocket

REFUSAL = (
    b"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\nConnection: close\r\n\r\n"
) + TOO_LARGE
STALLED_SECONDS = 5 * 60
_ASGI_VERSION = {"version": "3.0"}


class Valve(asyncio.Event):
    """Twisted shuts it while the connection's buffer is full."""

    pauseProducing = asyncio.Event.clear  # noqa: N815
    resumeProducing = stopProducing = asyncio.Event.set  # noqa: N815


class CappedRequest(WebRequest):  # type: ignore[misc]
    """Daphne would store a whole request, and queue a whole response, however long."""

    received = 0
    refused = False

    def __init__(self, channel: Any, *arguments: Any, **options: Any) -> None:
        """Twisted would parse a form, on the loop, that only Django is to read."""
        super().__init__(channel, *arguments, **options | {"parsePOSTFormSubmission": False})

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(length)
        self._check_size(length or 0)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self.received += len(data)
        self._check_size(self.received)
        if not self.refused:
            super().handleContentChunk(data)

    def process(self) -> None:
        if not self.refused:
            super().process()
        if self.transport is None:  # it has become a socket, and can now be freed at once
            self.channel.requests.clear()

    def finish(self) -> None:
        if self.producer and self.channel:
            self.unregisterProducer()
        super().finish()

    async def wait_for_reader(self) -> None:
        """One who has stopped reading is cut off, and so sees that the file is not whole."""
        if self.finished or not self.channel:
            return
        if not self.producer:
            self.registerProducer(Valve(), streaming=True)
            self.producer.set()
        try:
            async with asyncio.timeout(STALLED_SECONDS):
                await self.producer.wait()
        except TimeoutError:
            self.transport.abortConnection()

    def _check_size(self, size: int) -> None:
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and not self.refused:
            self.refused = True
            self.channel.write(REFUSAL)
            self.channel.loseConnection()


class CappedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: Any) -> Any:  # noqa: N802
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = CappedRequest
        return protocol


class SiteServer(Server):  # type: ignore[misc]
    """Runs the site, its worker and its beat until SIGINT or SIGTERM."""

    def __init__(self, host: str, port: int, on_ready: Callable[[int], None]) -> None:
        [endpoint] = build_endpoint_description_strings(host, port)
        super().__init__(
            asgi.application,
            endpoints=[f"{endpoint}:backlog={BACKLOG}"],
            signal_handlers=False,
            ping_interval=PING_SECONDS,
            ping_timeout=PING_SECONDS,
            websocket_max_frame_size=settings.WEBSOCKET_MAX_MESSAGE_SIZE,
            websocket_max_message_size=settings.WEBSOCKET_MAX_MESSAGE_SIZE,
        )
        self._on_ready = on_ready
        self._stopping = asyncio.Event()
        self._outcome: asyncio.Future[None] = twisted_loop.create_future()

    def serve(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._ask_to_stop)
        self.run()
        self._outcome.result()

    def create_application(self, protocol: Any, scope: Any) -> Any:
        scope["asgi"] = _ASGI_VERSION
        if scope["type"] == "websocket":
            scope["extensions"] = {WRITE_TEXT: {"write": protocol.write_text}}
        inbox = Inbox()
        running = self.application(scope, inbox.get, partial(self.handle_reply, protocol))
        self.connections[protocol]["application_instance"] = asyncio.create_task(running)
        return inbox

    async def handle_reply(self, protocol: Any, message: Any) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.wait_for_reader()

    def listen_success(self, port: Any) -> None:
        CappedSocket.adopt_options(self.ws_factory)
        self.ws_factory.protocol = CappedSocket
        port.factory = CappedFactory(self)
        port.stopReading()  # early visitors wait in the backlog
        self._outcome = twisted_loop.create_task(self._live(port))
        self._outcome.add_done_callback(lambda _: self.stop())

    def listen_error(self, failure: Any) -> None:
        self._outcome.set_exception(ListenError(failure.value.socketError.strerror))
        self.stop()

    async def _live(self, port: Any) -> None:
        try:
            async with site_running(self._ask_to_stop):
                port.startReading()
                self._on_ready(port.getHost().port)
                await self._stopping.wait()
                port.stopListening()
        finally:
            await self._end_applications()

    async def _end_applications(self) -> None:
        """Daphne would, but it gives up at the first connection whose application has ended."""
        tasks = [each.get("application_instance") for each in self.connections.values()]
        running = [task for task in tasks if task and task.cancel()]
        await asyncio.gather(*running, return_exceptions=True)

    def _ask_to_stop(self, *_: object) -> None:
        twisted_loop.call_soon_threadsafe(self._stopping.set)
