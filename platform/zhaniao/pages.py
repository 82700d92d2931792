"""Django's ASGI handler, with all of a request's own work done in one trip to a thread.

Django's makes two trips for each middleware, on a thread and a database connection that it starts
for that request alone.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any

from asgiref.sync import sync_to_async
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import connection
from django.http import HttpResponseBase
from django.urls import reverse

from games.tables.database import Lane
from games.tables.gathering import Gatherer
from zhaniao.line import AT_A_TIME, Asked, answer, answer_all

THREADS = 8
"""Enough to go on while some wait for a password's hash or a mail server, and few enough that a
crowd of requests does not starve the tables of the interpreter."""


class Pages(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(THREADS, thread_name_prefix="pages")
        self._on_thread = sync_to_async(
            partial(answer, self._response_to), thread_sensitive=False, executor=threads
        )
        # A crowd all asks for one path. With SQLite, more threads only get in each other's way.
        self._crowded_path = reverse("play") if connection.vendor == "sqlite" else None
        self._in_line = Gatherer(
            Lane("crowd"), partial(answer_all, self._response_to), most=AT_A_TIME
        )

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        """A request whose client has gone is dropped, so that a backlog can clear."""
        with suppress(RequestAborted):
            with await self.read_body(receive) as body:
                asked = Asked(scope, body.read())  # the server has capped its size
            reply = asyncio.create_task(self._reply(asked, send))
            gone = asyncio.create_task(receive())
            try:
                await asyncio.wait((reply, gone), return_when=asyncio.FIRST_COMPLETED)
            finally:
                gone.cancel()
                if not reply.cancel():
                    reply.result()

    async def _reply(self, asked: Asked, send: Any) -> None:
        is_crowded = asked.scope["path"] == self._crowded_path
        response = await (self._in_line(asked) if is_crowded else self._on_thread(asked))
        await self.send_response(response, send)

    def _response_to(self, asked: Asked) -> HttpResponseBase:
        request, refusal = self.create_request(asked.scope, BytesIO(asked.body))
        response = self.get_response(request) if request else refusal
        assert response is not None
        return response
