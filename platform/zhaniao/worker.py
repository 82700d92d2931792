"""A real Celery worker and beat, in threads of the server's process."""

import threading
from collections.abc import Callable

from celery.beat import Scheduler, Service
from celery.worker import state

from zhaniao.celery import app


@app.task
def wake() -> None:
    """Gives an idle worker a reason to look up and see that it should stop."""


class EmbeddedWorker:
    def __init__(self, on_exit: Callable[[], object]) -> None:
        self.exited = False
        self._on_exit = on_exit
        self._thread = threading.Thread(target=self._work, name="worker", daemon=True)
        # The schedule is kept in memory: beat's own file does not survive a power cut.
        self._beat = Service(app, scheduler_cls=Scheduler)
        self._worker = app.WorkController(
            pool_cls="solo",
            prefetch_multiplier=0,  # no other worker to leave tasks for
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        )

    def start(self) -> None:
        self._thread.start()
        threading.Thread(target=self._beat.start, name="beat", daemon=True).start()

    def stop(self) -> None:
        """Returns when the task in hand has finished."""
        self._beat.stop()
        state.should_stop = 0  # type: ignore[assignment]  # the exit code
        while self._thread.is_alive():
            wake.delay()
            self._thread.join(0.05)

    def _work(self) -> None:
        try:
            self._worker.start()
        finally:
            self.exited = True
            self._on_exit()
