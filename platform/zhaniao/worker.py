"""Celery's worker and beat: in threads of the server's process, or in processes of their own."""

import signal
import sys
import threading
from collections.abc import Callable
from typing import Any

from celery.beat import Scheduler, Service
from celery.signals import task_postrun
from celery.worker import state
from django.db import close_old_connections

from zhaniao.celery import app


@app.task
def wake() -> None:
    """Gives an idle worker a reason to look up and see that it should stop."""


class MemoryScheduler(Scheduler):
    """Keeps the schedule in memory: beat's own file does not survive a power cut."""

    producer: Any = None  # its own would wait for Redis, ever longer; the app lends one instead

    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery's own wakes 10 ms early, and spins until the task is due."""
        return n


def run_beat() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _beat().start()


def run_worker() -> None:
    """Returns after SIGINT or SIGTERM, when the task in hand has finished."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _ask_worker_to_stop)
    _worker(prefetch_multiplier=1, consumer_cls="zhaniao.redis.tasks:PersistentConsumer").start()


class EmbeddedWorker:
    def __init__(self, on_exit: Callable[[], object]) -> None:
        app.conf.broker_transport = "zhaniao.broker:Transport"
        app.conf.worker_enable_remote_control = False  # its queue would be a second
        self.exited = False
        self._on_exit = on_exit
        self._thread = threading.Thread(target=self._work, name="worker", daemon=True)
        self._beat = _beat()
        self._worker = _worker(prefetch_multiplier=0)  # no other worker to leave tasks for

    def start(self) -> None:
        self._thread.start()
        threading.Thread(target=self._beat.start, name="beat", daemon=True).start()

    def stop(self) -> None:
        """Returns when the task in hand has finished."""
        self._beat.stop()
        _ask_worker_to_stop()
        while self._thread.is_alive():
            wake.delay()
            self._thread.join(0.05)

    def _work(self) -> None:
        try:
            self._worker.start()
        finally:
            self.exited = True
            self._on_exit()


def _beat() -> Service:
    return Service(app, scheduler_cls=MemoryScheduler)


def _worker(**options: Any) -> Any:
    # Celery closes the database around every task. As after a request, CONN_MAX_AGE should decide.
    app.conf["CELERY_DB_REUSE_MAX"] = sys.maxsize
    task_postrun.connect(close_old_connections)
    return app.WorkController(
        pool_cls="solo", without_gossip=True, without_heartbeat=True, without_mingle=True, **options
    )


def _ask_worker_to_stop(*_: object) -> None:
    state.should_stop = 0  # type: ignore[assignment]  # the exit code
