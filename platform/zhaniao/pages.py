"""Django's ASGI handler, with all of a request's own work done in one trip to a thread.

Django's makes two trips for each middleware, on a thread and a database connection that it starts
for that request alone.
"""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.db import connection
from django.http import HttpResponseBase
from django.urls import reverse

from games.tables.database import Lane
from games.tables.gathering import Gatherer

THREADS = 8
"""Enough to go on while some wait for a password's hash or a mail server, and few enough that a
crowd of requests does not starve the tables of the interpreter."""
LINE = 25
"""Requests answered in one trip, when that many are waiting."""


class Pages(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(THREADS, thread_name_prefix="pages")
        self._on_thread = sync_to_async(self._respond, thread_sensitive=False, executor=threads)
        # A crowd all asks for one path. With SQLite, more threads only get in each other's way.
        self._crowded_path = reverse("play") if connection.vendor == "sqlite" else None
        self._in_line = Gatherer(Lane("crowd"), self._respond_to_each, most=LINE)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        """A request whose client has gone is dropped, so that a backlog can clear."""
        with suppress(RequestAborted):
            body = await self.read_body(receive)
            answer = asyncio.create_task(self._answer(scope, body, send))
            gone = asyncio.create_task(receive())
            try:
                await asyncio.wait((answer, gone), return_when=asyncio.FIRST_COMPLETED)
            finally:
                gone.cancel()
                if not answer.cancel():
                    answer.result()

    async def _answer(self, scope: Any, body: IO[bytes], send: Any) -> None:
        is_crowded = scope["path"] == self._crowded_path
        response = self._in_line((scope, body)) if is_crowded else self._on_thread(scope, body)
        await self.send_response(await response, send)

    def _respond_to_each(self, line: Sequence[tuple[Any, IO[bytes]]]) -> list[Any]:
        """An error is returned, since raising it would have the whole line run again."""
        results: list[HttpResponseBase | Exception] = []
        for scope, body in line:
            try:
                results.append(Context().run(self._respond, scope, body))
            except Exception as error:  # noqa: BLE001 (it is raised in its own request)
                results.append(error)
        return results

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        """Closing gives the connection back. It leaves a download's async iterator alone."""
        with body:
            request_started.send(type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response = self.get_response(request) if request else refusal
            assert response is not None
            response.close()
        return response
