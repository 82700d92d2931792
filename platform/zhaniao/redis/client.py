"""Questions to Redis about itself."""

from contextlib import suppress
from functools import cache

from django.conf import settings
from redis import Redis, RedisError

from zhaniao.celery import app
from zhaniao.redis import TIMEOUTS


def answers() -> bool:
    with suppress(RedisError):
        return bool(_client().ping())
    return False


def tasks_waiting() -> int | None:
    with suppress(RedisError):
        return int(_client().llen(app.conf.task_default_queue))
    return None


@cache
def _client() -> Redis:
    return Redis.from_url(settings.REDIS_URL, **TIMEOUTS)
