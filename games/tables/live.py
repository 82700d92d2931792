"""A table in memory. It does one thing at a time: change, commit, and only then announce."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from functools import partial

from games.tables import breakdowns, database, snapshots
from games.tables.audience import Audience, Goodbye, Socket
from games.tables.chores import chores
from games.tables.clerk import Clerk
from games.tables.journal import FencedError
from games.tables.leases import Tenure
from games.tables.messages import Nudge, RefusedError, Request, Say
from games.tables.schedule import Due
from games.tables.sitting import Sitting
from games.tables.talk import Talk

logger = logging.getLogger(__name__)

FAULTS_BEFORE_VOID = 2
"""The first may have been chance, so the hand is given one fresh load."""

Change = Callable[[Sitting], Awaitable[None]]


class LiveTable:
    """Whatever goes wrong, it pauses: it forgets all but its sockets, until it is loaded anew."""

    def __init__(self, table_id: int, clerk: Clerk, tenure: Tenure) -> None:
        self.id = table_id
        self.sitting: Sitting | None = None
        self.is_stopped = False
        self._clerk = clerk
        self._tenure = tenure
        self._audience = Audience()
        self._talk = Talk(self._audience)
        self._lock = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = math.inf
        self._is_stale = False
        self._pauses = 0
        self._faults = 0
        self._was_playing = False

    async def load(self) -> None:
        """Take the table up from its rows, unless it is running."""
        async with self._lock:
            if not (self.sitting or self.is_stopped) and self._tenure.is_running:
                await self._load()

    def pause(self) -> None:
        self._forget()
        self._audience.tell_paused()

    def stop(self, reason: Goodbye | None = None) -> None:
        self._forget()
        self.is_stopped = True
        self._audience.dismiss_all(reason)

    def wake(self) -> None:
        """The table's rows have changed."""
        if self.sitting and not self._is_stale:
            self._is_stale = True
            chores.start(self._step(None))

    async def join(self, socket: Socket) -> None:
        async with self._lock:
            if self.is_stopped:
                socket.dismiss(None)
            else:
                self._audience.admit(socket)
                await self._run(partial(Sitting.greet, user_id=socket.user_id))

    async def part(self, socket: Socket) -> None:
        if socket in self._audience:
            self._audience.dismiss(socket.user_id, None)
            await self._step(partial(Sitting.see_out, user_id=socket.user_id))

    async def receive(self, socket: Socket, message: Request) -> None:
        """Raises `RefusedError` if the message changes nothing."""
        if socket not in self._audience:
            return
        if self.sitting is None or not self._tenure.is_running:
            raise RefusedError("paused", "the table is paused")
        if isinstance(message, Say | Nudge):  # apart, so that no talk can break or delay a hand
            await self._talk.hear(self.sitting, socket, message)
        else:
            await self._step(partial(Sitting.receive, socket=socket, message=message))

    async def send_off(self, user_id: int) -> None:
        """Leave for a player, as if they had asked."""
        await self._step(partial(Sitting.leave, user_id=user_id))

    async def _load(self) -> None:
        pauses = self._pauses
        try:
            if self._faults >= FAULTS_BEFORE_VOID:
                await database.run(breakdowns.call_off, self.id)
            snapshot = await self._clerk.take_over(self.id)
            if pauses == self._pauses:
                self.sitting = Sitting(snapshot, self._audience, self._clerk)
        except snapshots.ClosedError:
            self.stop("unseated")
        except FencedError:
            self.stop()
        except Exception as error:  # noqa: BLE001 (it is logged)
            self._fail(error)
        await self._run(Sitting.catch_up)

    async def _step(self, change: Change | None) -> None:
        async with self._lock:
            await self._run(change)

    async def _run(self, change: Change | None) -> None:
        if (sitting := self.sitting) is None or not self._may_go_on(sitting):
            return
        try:
            if change:
                await change(sitting)
            if self._is_stale:
                self._is_stale = False
                await sitting.refresh()
            if self._may_go_on(sitting):
                self._announce(sitting)
        except RefusedError:
            raise
        except snapshots.ClosedError:
            self.stop("unseated")
        except FencedError:
            self._forget()
            chores.start(self.load())  # which finds out why
        except Exception as error:  # noqa: BLE001 (it is logged)
            self._fail(error)
        except BaseException:
            self.pause()  # memory may be ahead of the journal
            raise

    def _may_go_on(self, sitting: Sitting) -> bool:
        """A process that was frozen may run this before it has noticed anything else."""
        if not self._tenure.is_running:
            self.pause()
        return sitting is self.sitting

    def _announce(self, sitting: Sitting) -> None:
        sitting.announce()
        if sitting.in_play:
            self._was_playing = True
        elif self._was_playing:  # the hand has got to its end after all
            self._was_playing, self._faults = False, 0
        self._set_timer(sitting.next_due())

    def _set_timer(self, due: Due | None) -> None:
        """One that would go off too soon is left, as most moves come long before their time."""
        if due and due.at < self._timer_at:
            self._stop_timer()
            self._timer_at = due.at
            self._timer = asyncio.get_running_loop().call_later(due.at - time.time(), self._tick)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._timer_at = None, math.inf

    def _tick(self) -> None:
        self._stop_timer()
        due = self.sitting.next_due() if self.sitting else None
        if due and due.at <= time.time():
            chores.start(self._step(Sitting.act_if_due))
        else:
            self._set_timer(due)

    def _fail(self, error: Exception) -> None:
        self.pause()
        if database.is_outage(error):
            logger.warning("Table %s is paused: %s", self.id, error)
        else:
            self._faults += 1
            logger.error("Table %s has broken down", self.id, exc_info=error)

    def _forget(self) -> None:
        self.sitting = None
        self._pauses += 1
        self._is_stale = False
        self._stop_timer()
