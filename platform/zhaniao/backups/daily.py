"""The daily backup. It has a thread of its own: in the worker it would hold up every deal."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from zhaniao.backups import making, shelf

logger = logging.getLogger(__name__)

EVERY = timedelta(days=1)
OLD = timedelta(hours=26)
LOOK_SECONDS = 10 * 60


class Status(NamedTuple):
    latest: shelf.Backup | None
    failure: str

    @property
    def is_old(self) -> bool:
        return self.latest is None or timezone.now() - self.latest.made_at > OLD


class Schedule:
    def __init__(self) -> None:
        self._failure = ""  # in memory, as the likeliest cause is a full disk

    def status(self) -> Status:
        return Status(shelf.latest(), self._failure)

    def back_up_if_due(self) -> None:
        since = timezone.now() - EVERY
        try:
            if not any(b.kind == shelf.DAILY and b.made_at > since for b in shelf.newest_first()):
                making.make(shelf.DAILY)
            self._failure = ""
        except (making.BackupError, OSError) as error:
            logger.error("No daily backup: %s", error)
            self._failure = str(error)

    @contextmanager
    def running(self) -> Iterator[None]:
        stopped = threading.Event()
        threading.Thread(target=self._run, args=[stopped], name="backups", daemon=True).start()
        try:
            yield
        finally:
            stopped.set()

    def _run(self, stopped: threading.Event) -> None:
        while not stopped.is_set():
            self.back_up_if_due()
            stopped.wait(LOOK_SECONDS)


schedule = Schedule()
