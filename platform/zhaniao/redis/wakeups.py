"""Passes this process's wake-ups on to the servers. A sweep makes up for any that is lost."""

from functools import cache
from typing import Any

from django.conf import settings
from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from accounts.sessions import session_ended
from games.tables import post
from games.tables.services import table_changed
from zhaniao.redis import TIMEOUTS
from zhaniao.redis.outage import breaker


def connect() -> None:
    table_changed.connect(_on_change)
    session_ended.connect(_on_session_end)


def _on_change(table_id: int, **_: Any) -> None:
    _tell_everybody(post.Wake(table_id))


def _on_session_end(session_key: str, **_: Any) -> None:
    _tell_everybody(post.SessionEnded(session_key))


def _tell_everybody(letter: post.Letter) -> None:
    address, letters = post.address(post.EVERYBODY), post.pack([letter])
    breaker.call(lambda: _client().publish(address, letters), otherwise=lambda: 0)


@cache
def _client() -> Redis:
    return Redis.from_url(settings.REDIS_URL, retry=Retry(NoBackoff(), 0), **TIMEOUTS)
