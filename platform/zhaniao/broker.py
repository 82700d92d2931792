"""Celery's broker in memory, with a worker that sleeps until a message comes. Kombu's own polls."""

from typing import Any

from kombu.transport import memory

LONGEST_WAIT_SECONDS = 1


class Channel(memory.Channel):
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        """It waits at one queue, so the worker must have no other."""
        return self._queue_for(queue).get(timeout=LONGEST_WAIT_SECONDS)


class Transport(memory.Transport):
    Channel = Channel
