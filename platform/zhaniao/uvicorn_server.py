"""uvicorn, with the same limits and life cycle as Daphne has."""

import asyncio
import socket
from collections.abc import Callable
from types import FrameType
from typing import Any

import uvicorn
from django.conf import settings

from zhaniao import asgi
from zhaniao.guards import header
from zhaniao.serving import BACKLOG, PING_SECONDS, TOO_LARGE, ListenError, site_running


class _TooLargeError(Exception):
    pass


async def capped(scope: Any, receive: Any, send: Any) -> None:
    """Django stores a whole body before it looks at its size."""
    if scope["type"] != "http":
        await asgi.application(scope, receive, send)
        return
    room = settings.DATA_UPLOAD_MAX_MEMORY_SIZE

    async def receive_within_limit() -> Any:
        nonlocal room
        message = await receive()
        if (room := room - len(message.get("body", b""))) < 0:
            raise _TooLargeError
        return message

    try:
        if int(header(scope, b"content-length") or 0) > room:
            raise _TooLargeError
        await asgi.application(scope, receive_within_limit, send)
    except _TooLargeError:
        headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
        await send({"type": "http.response.start", "status": 413, "headers": headers})
        await send({"type": "http.response.body", "body": TOO_LARGE})


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int = 0, frame: FrameType | None = None) -> None:
        """uvicorn's own would raise the signal again, before the worker has stopped."""
        self.should_exit = True


class SiteServer:
    def __init__(self, host: str, port: int, on_ready: Callable[[int], None]) -> None:
        self._address, self._on_ready = (host, port), on_ready
        self._config = uvicorn.Config(
            capped,
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            backlog=BACKLOG,
            timeout_graceful_shutdown=5,
            ws_max_size=settings.WEBSOCKET_MAX_MESSAGE_SIZE,
            ws_ping_interval=PING_SECONDS,
            ws_ping_timeout=PING_SECONDS,
            ws_per_message_deflate=False,
        )

    def serve(self) -> None:
        family = socket.AF_INET6 if ":" in self._address[0] else socket.AF_INET
        try:
            listener = socket.create_server(self._address, family=family, backlog=BACKLOG)
        except OSError as error:
            raise ListenError(error.strerror) from None
        with listener, asyncio.Runner(loop_factory=self._config.get_loop_factory()) as runner:
            runner.run(self._live(listener))

    async def _live(self, listener: socket.socket) -> None:
        server = _Server(self._config)
        with server.capture_signals():
            async with site_running(server.handle_exit):
                self._on_ready(listener.getsockname()[1])
                await server.serve([listener])
