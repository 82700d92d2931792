"""Celery over Redis: sending never fails, and a worker never gives up."""

import logging
from functools import partial
from typing import Any

from celery import Celery
from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown

from zhaniao.redis.outage import breaker

logger = logging.getLogger(__name__)


class RedisCelery(Celery):
    """A message only hurries work that a sweep would find, so one that cannot go is dropped."""

    def send_task(self, *args: Any, **kwargs: Any) -> Any:
        return breaker.call(partial(super().send_task, *args, **kwargs), otherwise=lambda: None)


class PersistentConsumer(Consumer):
    """Celery's own waits longer after each failure, up to half a minute."""

    def ensure_connected(self, conn: Any) -> Any:
        return conn.ensure_connection(
            lambda error, _wait: logger.warning("Waiting for Redis: %s", error),
            interval_start=1,
            interval_step=0,
            callback=maybe_shutdown,
        )
