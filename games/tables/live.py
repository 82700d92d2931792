"""A table in memory. It does one thing at a time: change, commit, and only then announce."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial

from games.mahjong.events import Event
from games.tables import database, services, snapshots
from games.tables.audience import Audience, Goodbye, Socket
from games.tables.journal import FencedError, Journal, Page
from games.tables.messages import Act, Auto, Leave, Nudge, Ready, RefusedError, Request, Say, Value
from games.tables.play import Move
from games.tables.schedule import Schedule
from games.tables.snapshots import Snapshot
from games.tables.talk import Talk

logger = logging.getLogger(__name__)

MOST_MOVES = 1000
"""Several times the longest hand, so that only switching auto play without end gets there."""


class LiveTable:
    def __init__(self, snapshot: Snapshot, journal: Journal) -> None:
        self.snapshot = snapshot
        self.is_stopped = False
        self._journal = journal
        self._audience = Audience()
        self._talk = Talk(self._audience)
        self._schedule: Schedule | None = None
        self._events_told = 0
        self._lock = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._ticks: set[asyncio.Task[None]] = set()
        self._adopt(snapshot, recovering=snapshot.table.epoch > 1)

    async def refresh(self) -> None:
        """Catch up with the table's rows."""
        await self._step(self._refresh)

    async def join(self, socket: Socket) -> None:
        await self._step(partial(self._join, socket))
        if self.is_stopped:
            await socket.dismiss(None)

    async def part(self, socket: Socket) -> None:
        await self._step(partial(self._part, socket))

    async def receive(self, socket: Socket, message: Request) -> None:
        """Raises `RefusedError` if the message changes nothing."""
        await self._step(partial(self._receive, socket, message))

    async def send_off(self, user_id: int) -> None:
        """Leave for a player, as if they had asked."""
        await self._step(partial(self._send_off, user_id))

    async def stop(self) -> None:
        await self._step(partial(self._stop, None))

    async def _step(self, change: Callable[[], Awaitable[None]]) -> None:
        async with self._lock:
            if self.is_stopped:
                return
            try:
                await change()
                if not self.is_stopped:
                    await self._announce()
            except RefusedError:
                raise
            except BaseException as error:
                # Memory may now be ahead of the journal. Clients reconnect to a fresh load.
                await self._stop(None)
                if not isinstance(error, Exception):
                    raise
                if not isinstance(error, FencedError):
                    logger.exception("Table %s will be reloaded", self.snapshot.table.pk)

    # Sockets

    async def _join(self, socket: Socket) -> None:
        await self._set_present(socket, present=True)
        await self._audience.admit(socket)
        await self._refresh()

    async def _part(self, socket: Socket) -> None:
        if socket in self._audience:
            await self._audience.dismiss(socket.user_id, None)
            await self._set_present(socket, present=False)

    async def _set_present(self, socket: Socket, *, present: bool) -> None:
        change = partial(services.set_present, present=present)
        await database.run(change, self.snapshot.table.pk, socket.user_id)

    async def _receive(self, socket: Socket, message: Request) -> None:
        if socket not in self._audience:
            return
        if isinstance(message, Leave):
            await self._leave(socket)
        elif (seat := self.snapshot.positions.get(socket.user_id)) is None:
            raise RefusedError("illegal", "you are only watching")
        else:
            await self._serve(socket, seat, message)

    async def _serve(self, socket: Socket, seat: int, message: Request) -> None:
        match message:
            case Value(hand_id, value):
                if self._running(hand_id).play.values[seat] is not None:
                    raise RefusedError("stale", "no value is wanted")
                await self._make(Move(seat, f"value {value}"))
            case Act(hand_id, number, action):
                if self._running(hand_id).accept(seat, number, action):
                    await self._make(Move(seat, action))
            case Auto(on):
                if on and len(self._running().play.moves) > MOST_MOVES:
                    raise RefusedError("too_fast", "auto play has been switched too often")
                await self._set_auto(seat, on=on)
            case Ready():
                await self._ask_for_hand(socket)
            case Nudge():
                await self._talk.nudge(self.snapshot, self._in_play, socket.user_id)
            case Say():
                await self._talk.say(self.snapshot, socket, message)

    async def _set_auto(self, seat: int, *, on: bool) -> None:
        if on != (seat in self._running().play.on_auto):
            await self._make(Move(seat, "auto on" if on else "auto off"))

    async def _ask_for_hand(self, socket: Socket) -> None:
        if not await database.run(services.ask_for_hand, self.snapshot.table.pk, socket.user_id):
            raise RefusedError("stale", "a hand is in play")
        await self._refresh()

    async def _leave(self, socket: Socket) -> None:
        await database.run(services.leave, self.snapshot.table.pk, socket.user_id)
        await self._audience.dismiss(socket.user_id, "left")
        await self._refresh()

    async def _send_off(self, user_id: int) -> None:
        await database.run(services.leave, self.snapshot.table.pk, user_id)
        await self._refresh()

    # The hand

    @property
    def _in_play(self) -> Schedule | None:
        return self._schedule if self._schedule and not self._schedule.play.is_over else None

    def _running(self, hand_id: int | None = None) -> Schedule:
        schedule = self._in_play
        if not schedule or hand_id not in {None, schedule.play.terms.pk}:
            raise RefusedError("stale", "that hand is not in play")
        return schedule

    async def _make(self, *moves: Move) -> None:
        """With no moves, this ends a pause."""
        assert self._schedule is not None
        play = self._schedule.play
        sequence = len(play.moves)
        self._schedule.advance(moves, time.time())
        if moves or play.is_over:
            page = Page(self.snapshot.table, play.terms.pk, sequence, moves, play.is_over)
            await self._journal.append(page)

    async def _act_if_due(self) -> None:
        due = self._schedule and self._schedule.next_due()
        if due and due.at <= time.time():
            await self._make(*due.moves())

    def _tick(self) -> None:
        task = asyncio.create_task(self._step(self._act_if_due))
        self._ticks.add(task)  # the loop keeps only a weak reference
        task.add_done_callback(self._ticks.discard)

    async def _announce(self) -> None:
        hand = self._schedule and self._schedule.play.hand
        events: list[Event] = hand.events[self._events_told :] if hand else []
        self._events_told += len(events)
        await self._audience.tell(self.snapshot, self._schedule, events, time.time())
        if self._timer:
            self._timer.cancel()
        if due := self._schedule and self._schedule.next_due():
            self._timer = asyncio.get_running_loop().call_later(due.at - time.time(), self._tick)

    # The rows

    async def _refresh(self) -> None:
        snapshot = await database.run(snapshots.refresh, self.snapshot)
        if snapshot is None:
            await self._stop("unseated")
            return
        self._adopt(snapshot)
        for seat in snapshot.seats:
            if seat.is_leaving and self._in_play:
                await self._set_auto(seat.position, on=True)

    def _adopt(self, snapshot: Snapshot, *, recovering: bool = False) -> None:
        self.snapshot = snapshot
        play = snapshot.play
        if play is not (self._schedule and self._schedule.play):
            self._schedule = Schedule(play, time.time(), recovering=recovering) if play else None
            self._events_told = len(play.hand.events) if play and play.hand else 0

    async def _stop(self, reason: Goodbye | None) -> None:
        self.is_stopped = True
        if self._timer:
            self._timer.cancel()
        await self._audience.dismiss_all(reason)
