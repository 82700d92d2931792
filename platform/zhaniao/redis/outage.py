"""Doing without Redis while it is away."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from kombu.exceptions import OperationalError
from redis import RedisError

logger = logging.getLogger(__name__)
_Result = TypeVar("_Result")


class Breaker:
    """After a failure Redis is left alone for a while, so that callers do not each wait for it."""

    def __init__(self, rest_seconds: float) -> None:
        self._rest_seconds = rest_seconds
        self._resting_until = 0.0

    def call(self, work: Callable[[], _Result], otherwise: Callable[[], _Result]) -> _Result:
        if time.monotonic() >= self._resting_until:
            try:
                return work()
            except (RedisError, OperationalError) as error:
                self._resting_until = time.monotonic() + self._rest_seconds
                logger.warning("Going on without Redis: %s", error)
        return otherwise()


breaker = Breaker(rest_seconds=2)
