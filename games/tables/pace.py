"""A limit on how often something may happen."""

import time
from collections import Counter


class Pace:
    __slots__ = ("_latest", "_seconds", "_times")

    def __init__(self, times: int, seconds: float) -> None:
        self._times, self._seconds = times, seconds
        self._latest: list[float] = []

    def allows_another(self) -> bool:
        """If so, it is counted."""
        now = time.monotonic()
        self._latest = [each for each in self._latest if now - each < self._seconds]
        if is_allowed := len(self._latest) < self._times:
            self._latest.append(now)
        return is_allowed


class Paces:
    """One limit for each account, in windows that start afresh, so that nothing piles up."""

    def __init__(self, times: int, seconds: float) -> None:
        self._times, self._seconds = times, seconds
        self._window = 0.0
        self._counts: Counter[int] = Counter()

    def allows_another(self, user_id: int) -> bool:
        if (window := time.monotonic() // self._seconds) != self._window:
            self._window, self._counts = window, Counter()
        self._counts[user_id] += 1
        return self._counts[user_id] <= self._times
