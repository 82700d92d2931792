"""What happens in a hand, one step at a time."""

from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from games.mahjong.melds import MeldKind
from games.mahjong.tiles import Tile
from games.mahjong.wall import Roll

Objection: TypeAlias = Literal["passed_win", "small_hand", "all_258"]
"""Why a player may not win on a tile that completes their hand."""

EventKind: TypeAlias = (
    Literal["draw", "replacement", "discard", "declare_kong", "turn_up", "take", "denied"]
    | MeldKind
)


class Event(NamedTuple):
    kind: EventKind
    seat: int
    tiles: tuple[Tile, ...] = ()
    roll: Roll | None = None
    objection: Objection | None = None

    def seen_by(self, seat: int | None) -> "Event | None":
        """As much of this as `seat` may know. An onlooker has no seat."""
        if seat == self.seat:
            return self
        if self.kind in {"draw", "replacement"}:
            return event(self.kind, self.seat)
        return None if self.kind == "denied" else self


@cache
def event(kind: EventKind, seat: int, *tiles: Tile) -> Event:
    """The plain events are few, so all hands share one copy of each."""
    return Event(kind, seat, tiles)
