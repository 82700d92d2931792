"""The figures read at each scrape. They count what is going on now, never what has piled up."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from django.conf import settings
from django.db import Error, connection
from django.db.models import Count, Min
from django.utils import timezone
from prometheus_client.core import GaugeMetricFamily

from games.rooms.models import Ticket
from games.tables.floor import floor
from games.tables.models import Hand
from zhaniao import health
from zhaniao.backups.daily import schedule

LOOP_PATIENCE = 3  # seconds


@dataclass(frozen=True)
class Gauges:
    loop: asyncio.AbstractEventLoop
    """The one on which the tables live."""

    def describe(self) -> list[GaugeMetricFamily]:
        """Without this, registering would scrape."""
        return []

    def collect(self) -> Iterator[GaugeMetricFamily]:
        """A figure that cannot be read is left out."""
        yield from self._floor()
        try:
            parts = health.parts()
            for part, is_up in parts.items():
                yield _gauge(f"{part}_up", f"Whether {part} answers", is_up)
            if parts["database"]:
                with suppress(Error):
                    yield from _rows()
        finally:
            connection.close()  # each scrape has a new thread
        if settings.REDIS_URL:
            yield from _tasks()
        if not settings.DATABASE_URL:
            yield from _backups()

    def _floor(self) -> Iterator[GaugeMetricFamily]:
        async def count() -> tuple[int, int, int]:
            return floor.census()

        asked = time.monotonic()
        with suppress(TimeoutError):
            answer = asyncio.run_coroutine_threadsafe(count(), self.loop)
            tables, paused, sockets = answer.result(LOOP_PATIENCE)
            yield _gauge("tables", "Tables that this process holds", tables)
            yield _gauge("tables_paused", "Those that cannot save their moves", paused)
            yield _gauge("sockets", "Sockets open to this process", sockets)
        yield _gauge("loop_lag_seconds", "The wait for the event loop", time.monotonic() - asked)


def _rows() -> Iterator[GaugeMetricFamily]:
    playing = Hand.objects.filter(status=Hand.Status.PLAYING).count()
    ended = Hand.objects.filter(status=Hand.Status.ENDED).aggregate(
        count=Count("pk"), oldest=Min("ended_at")
    )
    age = (timezone.now() - ended["oldest"]).total_seconds() if ended["oldest"] else 0
    yield _gauge("players_queued", "Players in queues", Ticket.objects.attended().count())
    yield _gauge("hands_playing", "Hands in play", playing)
    yield _gauge("hands_unsettled", "Hands that have ended and are not settled", ended["count"])
    yield _gauge("oldest_unsettled_seconds", "Since the first of those ended", age)


def _tasks() -> Iterator[GaugeMetricFamily]:
    from zhaniao.redis.client import tasks_waiting  # noqa: PLC0415

    if (waiting := tasks_waiting()) is not None:
        yield _gauge("tasks_waiting", "Messages that no worker has taken", waiting)


def _backups() -> Iterator[GaugeMetricFamily]:
    latest, failure = schedule.status()
    made_at = latest.made_at.timestamp() if latest else 0
    yield _gauge("last_backup_timestamp_seconds", "When the latest backup was made", made_at)
    yield _gauge("backup_failing", "Whether the last try at a daily backup failed", bool(failure))


def _gauge(name: str, meaning: str, value: float) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"zhaniao_{name}", meaning, value=value)
