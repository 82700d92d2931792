"""Tables of facts about one suit, which take the same memory however many hands are played."""

from collections.abc import Callable
from itertools import combinations_with_replacement
from typing import TypeVar

from games.mahjong.tiles import COPIES, ONE, RANKS, Tiles

_Fact = TypeVar("_Fact")

MOST_TABULATED = 6
"""Tiles. Four suits in five are no longer, and one tile more would double each table."""

_SHORT_SUITS = [
    sum(tiles)
    for length in range(MOST_TABULATED + 1)
    for tiles in combinations_with_replacement(ONE[:RANKS], length)
    if length <= COPIES or max(map(tiles.count, tiles)) <= COPIES
]


class BySuit(dict[Tiles, _Fact]):
    """Short suits are worked out beforehand, and long ones when they are asked for."""

    def __init__(self, work_out: Callable[[Tiles], _Fact]) -> None:
        super().__init__(zip(_SHORT_SUITS, map(work_out, _SHORT_SUITS), strict=True))
        self._work_out = work_out

    def __missing__(self, suit: Tiles) -> _Fact:
        return self._work_out(suit)
