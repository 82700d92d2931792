"""A message only hurries a task along: beat finds the same work from the rows."""

from collections import deque
from threading import Timer
from time import monotonic

from celery import shared_task

from games.rooms import matching, settling

BUSY_EVENTS, BUSY_SECONDS = 12, 2
_latest_events: deque[float] = deque(maxlen=BUSY_EVENTS)
GATHER_SECONDS = 0.25
_gathering: set[int] = set()


def is_quiet() -> bool:
    """Whether an event deserves a message. In a busy process, one sweep does for many."""
    _latest_events.append(now := monotonic())
    return len(_latest_events) < BUSY_EVENTS or now - _latest_events[0] > BUSY_SECONDS


def ticket_taken(room_id: int) -> None:
    """A crowd shares a message, which is sent a moment after the first of them has come."""
    if is_quiet():
        match_room.delay(room_id)
    elif room_id not in _gathering:
        _gathering.add(room_id)
        Timer(GATHER_SECONDS, _match_those_gathered, [room_id]).start()


def _match_those_gathered(room_id: int) -> None:
    _gathering.discard(room_id)
    match_room.delay(room_id)


def hand_ended() -> None:
    if is_quiet():
        settle_hands.delay()


@shared_task
def match_room(room_id: int) -> None:
    matching.match(room_id)


@shared_task
def settle_hands() -> None:
    settling.settle_all()


@shared_task
def sweep() -> None:
    """It does the work itself, since a message costs as much as settling a hand."""
    try:
        settling.settle_all()
    finally:
        matching.match_all()
