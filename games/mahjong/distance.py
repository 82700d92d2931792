"""How many tiles a hand must change to be ready: 0 is ready, and -1 is complete.

It goes by the concealed tiles alone, and never counts on a fifth copy of one of them.

>>> from games.mahjong.tiles import pack, parse_tiles
>>> standard_distance(pack(parse_tiles("123m456s789p1159p")))
1
"""

from functools import cache, lru_cache
from itertools import product
from typing import TypeAlias

from games.mahjong.shapes import FULL_HAND, MOST_SETS
from games.mahjong.tiles import COPIES, RANKS, TILE_BITS, Tiles, by_suit, odd_ones, size

Needs: TypeAlias = bytes
"""For each goal, at index 2 * sets + pairs: the fewest tiles to draw before it is in hand."""

_GOALS = range(2 * MOST_SETS + 2)

# The ways to build a suit are kept as the bits of an integer, one for each (sets, pairs, tiles
# drawn). Adding a set, a pair or a draw to all of them is then a shift.
_PAIR = 32
_SET = 8 * _PAIR
_WITHIN_GOALS = sum((1 << _PAIR) - 1 << goal // 2 * _SET + goal % 2 * _PAIR for goal in _GOALS)

_OpenRuns: TypeAlias = tuple[int, int]
"""The runs that end at the next rank, and those that go one further."""


@lru_cache(maxsize=4096)
def _ways(suit: Tiles, ranks: int) -> dict[_OpenRuns, int]:
    """Every way to build on the lowest `ranks` of a suit, by the runs that it leaves open."""
    if ranks == 0:
        return {(0, 0): 1}
    held, lower = divmod(suit, 1 << TILE_BITS * (ranks - 1))
    ways: dict[_OpenRuns, int] = {}
    # Three equal runs are also three pungs, so two will do.
    new_runs = range(3) if ranks <= RANKS - 2 else range(1)
    for (ending, passing), so_far in _ways(lower, ranks - 1).items():
        for runs, (alike, step) in product(new_runs, [(0, 0), (2, _PAIR), (3, _SET)]):
            if (used := ending + passing + runs + alike) <= COPIES:
                grown = so_far << runs * _SET + step + max(used - held, 0) & _WITHIN_GOALS
                ways[passing, runs] = ways.get((passing, runs), 0) | grown
    return ways


@cache
def _suit_needs(suit: Tiles) -> Needs:
    ways = _ways(suit, RANKS)[0, 0]
    draws = (ways >> goal // 2 * _SET + goal % 2 * _PAIR for goal in _GOALS)
    return bytes((options & -options).bit_length() - 1 for options in draws)


@cache
def _together(one: Needs, other: Needs) -> Needs:
    return bytes(
        min(one[part] + other[goal - part] for part in range(goal + 1) if part % 2 <= goal % 2)
        for goal in _GOALS
    )


def standard_distance(concealed: Tiles) -> int:
    first, second, third = by_suit(concealed)
    needs = _together(_together(_suit_needs(first), _suit_needs(second)), _suit_needs(third))
    return needs[size(concealed) // 3 * 2 + 1] - 1


def seven_pairs_distance(concealed: Tiles) -> int:
    """For a hand with no melds. Four alike are two pairs."""
    pairs = (size(concealed) - odd_ones(concealed).bit_count()) // 2
    return FULL_HAND // 2 - 1 - pairs
