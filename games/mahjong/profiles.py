"""What one suit can bring to a standard hand, as a table of every suit that a hand can hold.

A goal is some sets, with or without a pair. Distance depends only on a suit's profile: its size,
and how far it is from each goal. The 405,350 suits have just 159 profiles, so a byte numbers them.

>>> from games.mahjong.tiles import pack, parse_tiles
>>> size, needs = PROFILES[PROFILE_NUMBER[pack(parse_tiles("11245m"))]]
>>> size, needs[goal(sets=1, pairs=1)], needs[goal(sets=2, pairs=0)]
(5, 1, 2)
"""

from functools import cache
from itertools import product
from mmap import mmap
from typing import NamedTuple, TypeAlias

from games.mahjong.shapes import FULL_HAND, MOST_SETS
from games.mahjong.tiles import COPIES, ONE, RANKS, SUIT_BITS, TILE_BITS, Tiles


class Profile(NamedTuple):
    size: int
    needs: bytes
    """For each goal, the fewest tiles to draw before it is in hand."""


def goal(sets: int, pairs: int) -> int:
    """Goals are numbered so that two of them add up, if they have at most one pair in all."""
    return 2 * sets + pairs


GOALS = range(goal(MOST_SETS, pairs=1) + 1)

# What can be built is kept as the bits of an integer, one for each (sets, pairs, draws allowed).
# Adding a set, a pair or a draw to all of it is then a shift.
_PAIR = FULL_HAND + COPIES + 1
_SET = 3 * _PAIR
_STARTS = [each // 2 * _SET + each % 2 * _PAIR for each in GOALS]
_ANY_DRAWS = (2 << FULL_HAND) - 1
_WITHIN_GOALS = sum(_ANY_DRAWS << start for start in _STARTS)

# The runs that end at the next rank, and those that go one further. Three equal runs are also three
# pungs, so two of each will do.
_OPEN_RUNS = list(product(range(3), repeat=2))

_Begun: TypeAlias = tuple[int, tuple[int, ...]]
"""Some ranks of a suit: their size, and what they can build for each of `_OPEN_RUNS`."""

_Step: TypeAlias = list[list[int]]
"""By the number of a begun suit, and then by the copies of the next rank: its next number."""

_RANKS_IN_PAGE = 4
IMPOSSIBLE = Profile(FULL_HAND + 1, b"")
"""Number 0, for a suit with a fifth copy or more tiles than a hand."""


@cache
def _uses(held: int, *, runs_fit: bool) -> list[tuple[int, int, int]]:
    """Each way to use a rank: the open runs before, those after, and the shift that it makes."""
    return [
        (before, _OPEN_RUNS.index((passing, runs)), runs * _SET + gain + max(used - held, 0))
        for before, (ending, passing) in enumerate(_OPEN_RUNS)
        for runs in range(3 if runs_fit else 1)
        for alike, gain in [(0, 0), (2, _PAIR), (3, _SET)]
        if (used := ending + passing + runs + alike) <= COPIES
    ]


def _add_rank(begun: _Begun, held: int, *, runs_fit: bool) -> _Begun:
    size, built = begun
    grown = [0] * len(_OPEN_RUNS)
    for before, after, shift in _uses(held, runs_fit=runs_fit):
        grown[after] |= built[before] << shift
    return size + held, tuple([bits & _WITHIN_GOALS for bits in grown])


def _profile(suit: _Begun) -> Profile:
    size, (built, *_with_open_runs) = suit
    allowed = (built >> start & _ANY_DRAWS for start in _STARTS)
    return Profile(size, bytes(FULL_HAND + 1 - draws.bit_count() for draws in allowed))


def _explore() -> tuple[list[_Step], list[Profile]]:
    """Go down a rank at a time. Suits that have begun alike share all further work."""
    empty: _Begun = 0, (_ANY_DRAWS, *[0] * (len(_OPEN_RUNS) - 1))
    begun, steps = [empty], []
    for rank in range(RANKS, 0, -1):
        numbers: dict[_Begun, int] = {}
        step = []
        for suit in begun:
            counts = range(min(COPIES, FULL_HAND - suit[0]) + 1)
            grown = [_add_rank(suit, held, runs_fit=rank > 2) for held in counts]
            step.append([numbers.setdefault(each, len(numbers)) for each in grown])
        steps.append(step)
        begun = list(numbers)
    return steps, [_profile(suit) for suit in begun]


def _tabulate() -> tuple[list[Profile], memoryview]:
    steps, profiles = _explore()
    # Few indexes are real suits, and a map takes memory only for the pages that are written.
    table = memoryview(mmap(-1, 1 << SUIT_BITS))
    first_seen: dict[tuple[int, int], slice] = {}

    def fill(start: Tiles, ranks: int, number: int) -> None:
        """Enter every suit that begins as `start` does, and has `ranks` more ranks to come."""
        span = slice(start, start + (1 << TILE_BITS * ranks))
        if ranks == 0:
            table[start] = 1 + number
        elif ranks <= _RANKS_IN_PAGE and first_seen.setdefault((ranks, number), span) != span:
            table[span] = table[first_seen[ranks, number]]
        else:
            for held, after in enumerate(steps[-ranks][number]):
                fill(start + held * ONE[ranks - 1], ranks - 1, after)

    fill(0, RANKS, 0)
    return [IMPOSSIBLE, *profiles], table


PROFILES, PROFILE_NUMBER = _tabulate()
