"""A table as one load left it, and what its players and its timers do to it."""

import asyncio
import time

from games.mahjong.events import Event
from games.tables import database, services
from games.tables.audience import Audience, Socket
from games.tables.chores import chores
from games.tables.clerk import Clerk
from games.tables.hosts import host_of
from games.tables.journal import Page
from games.tables.messages import Act, Auto, Leave, Ready, RefusedError, Request, Value
from games.tables.play import Move
from games.tables.schedule import Due, Schedule
from games.tables.services import Mark
from games.tables.snapshots import Snapshot

MOST_MOVES = 1000
"""Several times the longest hand, so that only switching auto play without end gets there."""


class Sitting:
    def __init__(self, snapshot: Snapshot, audience: Audience, clerk: Clerk) -> None:
        self.snapshot = snapshot
        self._id = snapshot.table.pk
        self._audience = audience
        self._clerk = clerk
        self._schedule: Schedule | None = None
        self._events_told = 0
        self._adopt(snapshot, recovering=snapshot.table.epoch > 1)

    @property
    def in_play(self) -> Schedule | None:
        return self._schedule if self._schedule and not self._schedule.play.is_over else None

    def next_due(self) -> Due | None:
        return self._schedule.next_due() if self._schedule else None

    def announce(self) -> None:
        hand = self._schedule and self._schedule.play.hand
        events: list[Event] = hand.events[self._events_told :] if hand else []
        self._events_told += len(events)
        self._audience.tell(self.snapshot, self._schedule, events, time.time())

    # Coming and going

    async def catch_up(self) -> None:
        """With the sockets that were open before this load."""
        await asyncio.gather(*map(self.greet, self._audience.user_ids))
        await self._play_for_leavers()

    async def greet(self, user_id: int) -> None:
        await self._mark(Mark(self._id, user_id, "present"))

    async def see_out(self, user_id: int) -> None:
        if user_id not in self._audience.user_ids:
            await self._mark(Mark(self._id, user_id, "absent"))

    async def leave(self, user_id: int) -> None:
        await database.run(services.leave, self._id, user_id)
        if user_id in self._audience.user_ids:
            self._audience.dismiss(user_id, "left")

    # The hand

    async def receive(self, socket: Socket, message: Request) -> None:
        if socket not in self._audience:
            return
        if isinstance(message, Leave):
            await self.leave(socket.user_id)
        else:
            await self._serve(socket.user_id, self.snapshot.seat_of(socket.user_id), message)

    async def _serve(self, user_id: int, seat: int, message: Request) -> None:
        match message:
            case Act(hand_id, number, action):
                if self._running(hand_id).accept(seat, number, action):
                    await self._make(Move(seat, action))
            case Value(hand_id, value):
                if self._running(hand_id).play.values[seat] is not None:
                    raise RefusedError("stale", "no value is wanted")
                await self._make(Move(seat, f"value {value}"))
            case Auto(on):
                if on and len(self._running().play.moves) > MOST_MOVES:
                    raise RefusedError("too_fast", "auto play has been switched too often")
                await self._set_auto(seat, on=on)
            case Ready():
                if self.in_play or not await self._mark(Mark(self._id, user_id, "ready")):
                    raise RefusedError("stale", "a hand is in play")

    async def act_if_due(self) -> None:
        if (due := self.next_due()) and due.at <= time.time():
            await self._make(*due.moves())

    def _running(self, hand_id: int | None = None) -> Schedule:
        schedule = self.in_play
        if not schedule or hand_id not in {None, schedule.play.terms.pk}:
            raise RefusedError("stale", "that hand is not in play")
        return schedule

    async def _set_auto(self, seat: int, *, on: bool) -> None:
        if on != (seat in self._running().play.on_auto):
            await self._make(Move(seat, "auto on" if on else "auto off"))

    async def _make(self, *moves: Move) -> None:
        """With no moves, this ends a pause."""
        assert self._schedule is not None
        table, play = self.snapshot.table, self._schedule.play
        sequence = len(play.moves)
        self._schedule.advance(moves, time.time())
        if moves or play.is_over:
            await self._clerk.append(Page(table, play.terms.pk, sequence, moves, play.is_over))
        if play.is_over:
            chores.start(database.run(host_of(table).hand_ended, play.terms.pk))

    # The rows

    async def refresh(self) -> None:
        self._adopt(await self._clerk.refresh(self.snapshot))
        await self._play_for_leavers()

    async def _mark(self, mark: Mark) -> bool:
        if seat := await self._clerk.mark(mark):
            self.snapshot = self.snapshot.with_marks_of(seat)
        return seat is not None

    async def _play_for_leavers(self) -> None:
        for seat in self.snapshot.seats:
            if seat.is_leaving and self.in_play:
                await self._set_auto(seat.position, on=True)

    def _adopt(self, snapshot: Snapshot, *, recovering: bool = False) -> None:
        self.snapshot = snapshot
        play = snapshot.play
        if play is not (self._schedule and self._schedule.play):
            self._schedule = Schedule(play, time.time(), recovering=recovering) if play else None
            self._events_told = len(play.hand.events) if play and play.hand else 0
