"""A limit on how often something may happen."""

import time
from collections import deque


class Pace:
    def __init__(self, times: int, seconds: float) -> None:
        self._seconds = seconds
        self._latest: deque[float] = deque(maxlen=times)

    def allows_another(self) -> bool:
        """If so, it is counted."""
        now = time.monotonic()
        if len(self._latest) == self._latest.maxlen and now - self._latest[0] < self._seconds:
            return False
        self._latest.append(now)
        return True
