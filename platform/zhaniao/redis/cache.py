"""The cache that all servers share. While Redis is away, each counts its rate limits alone."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

from zhaniao.redis import TIMEOUTS
from zhaniao.redis.outage import breaker


@cache
def _caches(url: str) -> tuple[BaseCache, BaseCache]:
    """Django makes a backend for every request, which would connect anew each time."""
    local = LocMemCache("outage", {"OPTIONS": {"MAX_ENTRIES": 10_000}})
    return RedisCache(url, {"OPTIONS": TIMEOUTS}), local


def _shared_or_local(name: str) -> Callable[..., Any]:
    def method(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        shared, local = (partial(getattr(each, name), *args, **kwargs) for each in self.caches)
        return breaker.call(shared, otherwise=local)

    return method


class SharedCache(BaseCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.caches = _caches(url)

    add = _shared_or_local("add")
    clear = _shared_or_local("clear")
    delete = _shared_or_local("delete")
    get = _shared_or_local("get")
    incr = _shared_or_local("incr")
    set = _shared_or_local("set")
    touch = _shared_or_local("touch")
