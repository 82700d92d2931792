"""How many tiles a hand must change to be ready: 0 is ready, and -1 is complete.

It goes by the concealed tiles alone, and never counts on a fifth copy of one of them.

>>> from games.mahjong.tiles import notation, pack, parse_tiles
>>> standard_distance(pack(parse_tiles("123m456s789p1159p")))
1
>>> discards = after_each_discard(pack(parse_tiles("123m456s789p11359p")), seven_pairs=False)
>>> steps, useful = discards[parse_tiles("9p")[0]]
>>> steps, notation(distinct(useful))
(0, '4p')
"""

from functools import lru_cache
from typing import TypeAlias

from games.mahjong.profiles import GOALS, PROFILE_NUMBER, PROFILES, Profile, goal
from games.mahjong.shapes import FULL_HAND
from games.mahjong.tiles import (
    ONE,
    ONE_OF_EACH,
    ONE_SUIT,
    RANKS,
    SUIT_BITS,
    TWO_SUITS_BITS,
    Tile,
    Tiles,
    by_suit,
    distinct,
    fours,
    odd_ones,
    size,
)

Outlook: TypeAlias = tuple[int, Tiles]
"""A hand's distance, and one of each tile whose draw would bring it a step nearer."""

_Suit: TypeAlias = tuple[int, bytes]
"""The number of its profile, and that number after a draw of each rank, highest first."""

_BYTE = range(256)
_HIGHEST_FIRST = ONE[RANKS - 1 :: -1]
_SUITS_KEPT = 8192


def _fewest_draws(one: bytes, other: bytes, whole: int) -> int:
    """For two suits' needs, by the best way to share a goal. Without a pair, neither takes one."""
    step = 1 if whole % 2 else 2
    return min([a + b for a, b in zip(one[::step], other[whole::-step], strict=False)])


def _together(one: Profile, other: Profile) -> Profile:
    needs = bytes(_fewest_draws(one.needs, other.needs, whole) for whole in GOALS)
    return Profile(one.size + other.size, needs)


def _draws_to_complete(two_suits: Profile, third: Profile) -> int:
    tiles = two_suits.size + third.size
    if tiles > FULL_HAND:
        return 0
    return _fewest_draws(two_suits.needs, third.needs, goal(sets=tiles // 3, pairs=1))


def _tabulate() -> list[list[bytes]]:
    rows: dict[Profile, bytes] = {}

    def row(one: Profile, other: Profile) -> bytes:
        if one.size + other.size > FULL_HAND:
            return b""
        if (both := _together(one, other)) not in rows:
            draws = bytes(_draws_to_complete(both, third) for third in PROFILES)
            rows[both] = draws.ljust(len(_BYTE))  # as `bytes.translate` wants it
        return rows[both]

    return [[row(one, other) for other in PROFILES] for one in PROFILES]


_DRAWS = _tabulate()
"""By the profile numbers of the three suits, in any order: the draws to a standard hand."""

_SIZES = [profile.size for profile in PROFILES]

_TO_SEVEN_PAIRS = [(odd - 1) // 2 for odd in range(FULL_HAND + 1)]
"""By the number of unpaired tiles: each step pairs one of them and gives up another."""

_DIGIT_IF_BELOW = [b"".join(b"%d" % (n < limit) for n in _BYTE) for limit in range(FULL_HAND)]


def distance(concealed: Tiles, *, seven_pairs: bool) -> int:
    """To the nearer shape, where `seven_pairs` says whether those win."""
    # Bots call this in their innermost loops, so `by_suit` is spelled out.
    first = PROFILE_NUMBER[concealed & ONE_SUIT]
    second = PROFILE_NUMBER[concealed >> SUIT_BITS & ONE_SUIT]
    third = PROFILE_NUMBER[concealed >> TWO_SUITS_BITS]
    steps = _DRAWS[first][second][third] - 1
    if seven_pairs:
        to_pairs = _TO_SEVEN_PAIRS[(concealed & ONE_OF_EACH).bit_count()]
        if to_pairs < steps and _SIZES[first] + _SIZES[second] + _SIZES[third] >= FULL_HAND - 1:
            return to_pairs
    return steps


def standard_distance(concealed: Tiles) -> int:
    return distance(concealed, seven_pairs=False)


def seven_pairs_distance(concealed: Tiles) -> int:
    """For a hand with no melds. Four alike are two pairs."""
    return _TO_SEVEN_PAIRS[odd_ones(concealed).bit_count()]


def outlook(concealed: Tiles, *, seven_pairs: bool) -> Outlook:
    """For a hand whose turn it is not."""
    standard = _standard_outlook(*map(_suit, by_suit(concealed)))
    if seven_pairs and size(concealed) == FULL_HAND - 1:
        return _with_seven_pairs(standard, concealed)
    return standard


def useful_tiles(concealed: Tiles, *, seven_pairs: bool) -> list[Tile]:
    """The draws that would bring a hand a step nearer, when it is not its turn."""
    return distinct(outlook(concealed, seven_pairs=seven_pairs)[1])


def after_each_discard(concealed: Tiles, *, seven_pairs: bool) -> dict[Tile, Outlook]:
    """For a hand in its turn: the outlook without each of its tiles, in their order."""
    suits = by_suit(concealed)
    first, second, third = map(_suit, suits)
    found = {}
    for rank, rest in _without_each(suits[0]):
        found[rank] = _standard_outlook(rest, second, third)
    for rank, rest in _without_each(suits[1]):
        found[RANKS + rank] = _standard_outlook(first, rest, third)
    for rank, rest in _without_each(suits[2]):
        found[2 * RANKS + rank] = _standard_outlook(first, second, rest)
    if seven_pairs and size(concealed) == FULL_HAND:
        to_pairs = seven_pairs_distance(concealed)  # no discard makes this less
        for tile, standard in found.items():
            if to_pairs <= standard[0]:
                found[tile] = _with_seven_pairs(standard, concealed - ONE[tile])
    return found


@lru_cache(maxsize=2 * _SUITS_KEPT)
def _suit(suit: Tiles) -> _Suit:
    left = ~fours(suit)
    drawn = [PROFILE_NUMBER[suit + (one & left)] for one in _HIGHEST_FIRST]
    return PROFILE_NUMBER[suit], bytes(drawn)


@lru_cache(maxsize=_SUITS_KEPT)
def _without_each(suit: Tiles) -> list[tuple[int, _Suit]]:
    return [(rank, _suit(suit - ONE[rank])) for rank in distinct(suit)]


def _standard_outlook(first: _Suit, second: _Suit, third: _Suit) -> Outlook:
    (one, one_drawn), (two, two_drawn), (three, three_drawn) = first, second, third
    draws = _DRAWS[one][two][three]
    after_each_tile = (
        three_drawn.translate(_DRAWS[one][two])
        + two_drawn.translate(_DRAWS[one][three])
        + one_drawn.translate(_DRAWS[two][three])
    )
    # In octal, `Tiles` has one digit for each tile.
    return draws - 1, int(after_each_tile.translate(_DIGIT_IF_BELOW[draws]), 8)


def _with_seven_pairs(standard: Outlook, concealed: Tiles) -> Outlook:
    steps, useful = standard
    to_pairs = seven_pairs_distance(concealed)
    if to_pairs > steps:
        return standard
    return to_pairs, odd_ones(concealed) | (useful if to_pairs == steps else 0)
