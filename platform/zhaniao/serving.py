"""What serving the site means, whichever ASGI server does it."""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from django.conf import settings
from msgspec.json import encode

from accounts.api.errors import shape
from zhaniao import asgi, collector
from zhaniao.worker import EmbeddedWorker

BACKLOG = 4096
PING_SECONDS = 10  # a silent socket is pinged after this long, and has as long again to answer
TOO_LARGE = encode(shape("too_large", "The body is too large."))


class ListenError(Exception):
    """The system's reason why the address cannot be listened on."""


@asynccontextmanager
async def site_running(ask_to_stop: Callable[[], object]) -> AsyncIterator[None]:
    """The tables, and without Redis the worker and beat. `ask_to_stop` is for any thread."""
    worker = None if settings.REDIS_URL else await asyncio.to_thread(EmbeddedWorker, ask_to_stop)
    # After each write to a socket, the loop may wait this long for a busy thread. 5 ms is usual.
    sys.setswitchinterval(0.0005)
    await asgi.startup()
    collecting = asyncio.create_task(collector.keep_collecting())
    if worker:
        worker.start()
    try:
        yield
        if worker and worker.exited:
            raise RuntimeError("The Celery worker has stopped.")
    finally:
        collecting.cancel()
        if worker:
            await asyncio.to_thread(worker.stop)
        await asgi.shutdown()
