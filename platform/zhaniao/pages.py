"""Django's ASGI handler, with each request's middleware and view run in one trip to a thread.

Django's own makes two trips for each middleware, and opens a database connection for each request.
"""

from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase

THREADS = 8
"""Enough to go on while some wait for a password's hash or a mail server, and few enough that a
crowd of requests does not starve the tables of the interpreter."""


class Pages(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(THREADS, thread_name_prefix="pages")
        self._on_thread = sync_to_async(self._respond, thread_sensitive=False, executor=threads)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await self._on_thread(request)

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return self.get_response(request)
        finally:
            close_old_connections()
