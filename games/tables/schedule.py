"""Who is being asked what, and when the table will act without them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from secrets import SystemRandom
from typing import NamedTuple

from django.conf import settings

from games.tables.messages import RefusedError
from games.tables.play import Decision, Move, Play

VALUE_SECONDS = 5
RECOVERY_SECONDS = 10
"""Added to the timers that were open when a table was taken over."""

# Deliberate pauses, which TABLE_PACE scales.
THINKING_SECONDS = (0.6, 1.5)
AUTO_PLAY_SECONDS = 0.7
DEALING_SECONDS = 1.5
BLUFF_CHANCE = 0.25

_chance = SystemRandom()  # a guessable bluff would be no bluff


@dataclass(slots=True)
class Prompt:
    decision: Decision
    seconds: int | None
    deadline: float | None
    thought_by: float
    """When a bot or auto play answers."""


class Due(NamedTuple):
    at: float
    moves: Callable[[], list[Move]]
    """Worked out only when the time comes. None are needed to end a pause."""


class Schedule:
    def __init__(self, play: Play, now: float, *, recovering: bool = False) -> None:
        self.play = play
        self.prompts: dict[int, Prompt] = {}
        """A beaten claim keeps its prompt, or the seat would learn that somebody had answered."""
        grace = RECOVERY_SECONDS if recovering else 0
        turn_seconds = play.terms.turn_seconds
        self.piao_deadline = turn_seconds and now + turn_seconds + grace
        self._values_by = now + VALUE_SECONDS + grace
        self._pause_ends = now
        self._moment = self._current_moment()
        self._prompt(now, grace, beaten_too=True)

    def accept(self, seat: int, number: int, action: str) -> bool:
        """Take a seat's answer. Returns False for a beaten claim, which is no move."""
        prompt = self.prompts.get(seat)
        if prompt is None or prompt.decision.number != number:
            raise RefusedError("stale", "that decision is not open")
        if action not in prompt.decision.offers:
            raise RefusedError("illegal", "that action is not on offer")
        del self.prompts[seat]
        return self.play.awaits(seat)

    def advance(self, moves: Iterable[Move], now: float) -> None:
        """Make the moves, end any pause that is over, and ask whoever is next."""
        for move in moves:
            self.play.apply(move)
            if move.is_decision:
                self.prompts.pop(move.seat, None)
        was_dealt = self._moment is not None
        self._follow(now)
        while (hand := self.play.hand) and hand.paused and now >= self._pause_ends:
            hand.end_pause()
            self._follow(now)
        self._prompt(now, 0 if was_dealt else DEALING_SECONDS * settings.TABLE_PACE)

    def next_due(self) -> Due | None:
        return min(self._dues(), key=lambda due: due.at, default=None)

    def _follow(self, now: float) -> None:
        last, self._moment = self._moment, self._current_moment()
        if last != self._moment:
            self.prompts.clear()
            self._pause_ends = now + _bluff() if self._moment and self._moment[0] != "turn" else now

    def _current_moment(self) -> tuple[str, int] | None:
        """Stays the same for as long as one turn or window is open."""
        hand = self.play.hand
        return (hand.stage, len(hand.events)) if hand else None

    def _prompt(self, now: float, extra: float, *, beaten_too: bool = False) -> None:
        hand, terms = self.play.hand, self.play.terms
        seconds = terms.claim_seconds if hand and hand.stage != "turn" else terms.turn_seconds
        for seat, decision in self.play.decisions(beaten_too=beaten_too).items():
            if seat not in self.prompts:
                deadline = seconds and now + extra + seconds
                is_bot = self.play.participants[seat].bot
                thinking = _thinking_time() if is_bot else AUTO_PLAY_SECONDS * settings.TABLE_PACE
                self.prompts[seat] = Prompt(decision, seconds, deadline, now + extra + thinking)

    def _dues(self) -> Iterator[Due]:
        play, hand = self.play, self.play.hand
        if hand is None and not self.prompts:
            yield Due(self._values_by, play.empty_values)
        if hand and hand.paused:
            yield Due(self._pause_ends, list)
        for seat, prompt in self.prompts.items():
            if not play.awaits(seat):
                continue
            if play.participants[seat].bot:
                yield Due(prompt.thought_by, partial(play.answer_for, seat, "bot"))
            elif seat in play.on_auto:
                yield Due(prompt.thought_by, partial(play.answer_for, seat, "auto"))
            elif prompt.deadline:
                yield Due(prompt.deadline, partial(play.answer_for, seat, "timeout"))


def _thinking_time() -> float:
    pace: float = settings.TABLE_PACE
    return _chance.uniform(*THINKING_SECONDS) * pace


def _bluff() -> float:
    """Some windows stay open a while whoever can use them, so that a wait proves nothing."""
    return _thinking_time() if _chance.random() < BLUFF_CHANCE else 0
