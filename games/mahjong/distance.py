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
from games.mahjong.tiles import (
    COPIES,
    ONE,
    RANKS,
    SUIT_BITS,
    TILE_BITS,
    Tile,
    Tiles,
    by_suit,
    count,
    distinct,
    odd_ones,
    size,
)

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


def _goal(concealed: Tiles) -> int:
    return size(concealed) // 3 * 2 + 1


def _parts(goal: int) -> range:
    """The goals that lie within this one: no more sets, and a pair only if it has one."""
    return range(0, goal + 1, 1 if goal % 2 else 2)


@cache
def _together(one: Needs, other: Needs) -> Needs:
    return bytes(min(one[part] + other[goal - part] for part in _parts(goal)) for goal in _GOALS)


@lru_cache(maxsize=16384)
def _suit_helpers(suit: Tiles) -> tuple[Tiles, ...]:
    """For each goal: one of each rank that brings it nearer."""
    needs = _suit_needs(suit)
    drawn = {ONE[r]: _suit_needs(suit + ONE[r]) for r in range(RANKS) if count(suit, r) < COPIES}
    return tuple(
        sum(one for one, after in drawn.items() if after[goal] < needs[goal]) for goal in _GOALS
    )


@cache
def _best_parts(one: Needs, rest: Needs, goal: int) -> tuple[int, ...]:
    """The parts of a goal that one suit may take on, if the whole is to need the fewest draws."""
    fewest = _together(one, rest)[goal]
    return tuple(part for part in _parts(goal) if one[part] + rest[goal - part] == fewest)


def _standard_helpers(concealed: Tiles) -> Tiles:
    suits = by_suit(concealed)
    needs = [_suit_needs(suit) for suit in suits]
    goal = _goal(concealed)
    helpers = 0
    for index, suit in enumerate(suits):
        rest = _together(needs[index - 1], needs[index - 2])
        for part in _best_parts(needs[index], rest, goal):
            helpers |= _suit_helpers(suit)[part] << index * SUIT_BITS
    return helpers


def standard_distance(concealed: Tiles) -> int:
    first, second, third = by_suit(concealed)
    needs = _together(_together(_suit_needs(first), _suit_needs(second)), _suit_needs(third))
    return needs[_goal(concealed)] - 1


def seven_pairs_distance(concealed: Tiles) -> int:
    """For a hand with no melds. Four alike are two pairs."""
    pairs = (size(concealed) - odd_ones(concealed).bit_count()) // 2
    return FULL_HAND // 2 - 1 - pairs


def distance(concealed: Tiles, *, seven_pairs: bool) -> int:
    """To the nearer shape, where `seven_pairs` says whether those win."""
    standard = standard_distance(concealed)
    if seven_pairs and size(concealed) >= FULL_HAND - 1:
        return min(standard, seven_pairs_distance(concealed))
    return standard


def useful_tiles(concealed: Tiles, *, seven_pairs: bool) -> list[Tile]:
    """The draws that would bring a hand a step nearer, when it is not its turn."""
    if not seven_pairs or size(concealed) < FULL_HAND - 1:
        return distinct(_standard_helpers(concealed))
    lead = standard_distance(concealed) - seven_pairs_distance(concealed)
    for_sets = _standard_helpers(concealed) if lead <= 0 else 0
    for_pairs = odd_ones(concealed) if lead >= 0 else 0
    return distinct(for_sets | for_pairs)
