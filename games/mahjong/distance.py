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

from collections.abc import Callable
from functools import cache, reduce
from operator import add, itemgetter, or_
from typing import TypeAlias

from games.mahjong.profiles import GOALS, IMPOSSIBLE, PROFILE_NUMBER, PROFILES, Profile, goal
from games.mahjong.shapes import FULL_HAND
from games.mahjong.suits import BySuit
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
    in_order,
    odd_ones,
    size,
)

Outlook: TypeAlias = tuple[int, Tiles]
"""A hand's distance, and one of each tile whose draw would bring it a step nearer."""

_Suit: TypeAlias = tuple[int, bytes]
"""The number of its profile, and that number after a draw of each rank, highest first."""

# Draws are kept as octal digits in ASCII. `Tiles` has one octal digit for each tile, so `int` can
# turn the draws needed after each tile into `Tiles` at a stroke.
_READY = ord("1")
_HOPELESS = 7
_FOR_EVERY_TILE = {ord(str(draws)): draws * ONE_OF_EACH for draws in range(_HOPELESS + 1)}

_TO_SEVEN_PAIRS = [(odd - 1) // 2 for odd in range(FULL_HAND + 1)]
"""By the number of unpaired tiles: each step pairs one of them and gives up another."""


def _fewest_draws(one: bytes, other: bytes, whole: int) -> int:
    """For two suits' needs, by the best way to share a goal. Without a pair, neither takes one."""
    step = 1 if whole % 2 else 2
    fewest: int = min(map(add, one[::step], other[whole::-step]))
    return fewest


def _together(one: Profile, other: Profile) -> Profile:
    if one.size + other.size > FULL_HAND:
        return IMPOSSIBLE
    needs = bytes([_fewest_draws(one.needs, other.needs, whole) for whole in GOALS])
    return Profile(one.size + other.size, needs)


def _draws_to_complete(two_suits: Profile, third: Profile) -> int:
    if (tiles := two_suits.size + third.size) > FULL_HAND:
        return _HOPELESS
    return _fewest_draws(two_suits.needs, third.needs, goal(sets=tiles // 3, pairs=1))


def _tabulate() -> list[list[bytes]]:
    @cache
    def by_third(two_suits: Profile) -> bytes:
        digits = "".join([str(_draws_to_complete(two_suits, third)) for third in PROFILES])
        return digits.encode().ljust(256)  # the length that `bytes.translate` takes

    return [[by_third(_together(one, other)) for other in PROFILES] for one in PROFILES]


_DRAWS = _tabulate()
"""By the profile numbers of the three suits, in any order: the draws to a standard hand."""

_SIZES = [profile.size for profile in PROFILES]


def distance(concealed: Tiles, *, seven_pairs: bool) -> int:
    """To the nearer shape, where `seven_pairs` says whether those win."""
    # Bots call this in their innermost loops, so `by_suit` is spelled out.
    first = PROFILE_NUMBER[concealed & ONE_SUIT]
    second = PROFILE_NUMBER[concealed >> SUIT_BITS & ONE_SUIT]
    third = PROFILE_NUMBER[concealed >> TWO_SUITS_BITS]
    steps = _DRAWS[first][second][third] - _READY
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
    """In a hand's own turn, a tile is useful if it is so after any of the best discards."""
    if (tiles := size(concealed)) % 3 == 2:
        steps = distance(concealed, seven_pairs=seven_pairs)
        after = after_each_discard(concealed, seven_pairs=seven_pairs).values()
        return steps, reduce(or_, [useful for left, useful in after if left == steps], 0)
    first, second, third = by_suit(concealed)
    standard = _standard_outlook(_SUITS[first], _SUITS[second], _SUITS[third])
    if seven_pairs and tiles == FULL_HAND - 1:
        return _with_seven_pairs(standard, odd_ones(concealed))
    return standard


def useful_tiles(concealed: Tiles, *, seven_pairs: bool) -> list[Tile]:
    """The draws that would bring a hand a step nearer."""
    return [*in_order(outlook(concealed, seven_pairs=seven_pairs)[1])]


def after_each_discard(concealed: Tiles, *, seven_pairs: bool) -> dict[Tile, Outlook]:
    """For a hand in its turn: the outlook without each of its tiles, in their order."""
    (first, less_first), (second, less_second), (third, less_third) = map(
        _SUITS_AND_DISCARDS.__getitem__, by_suit(concealed)
    )
    found = {}
    for rank, rest in less_first:
        found[rank] = _standard_outlook(rest, second, third)
    for rank, rest in less_second:
        found[RANKS + rank] = _standard_outlook(first, rest, third)
    for rank, rest in less_third:
        found[2 * RANKS + rank] = _standard_outlook(first, second, rest)
    if seven_pairs and size(concealed) == FULL_HAND:
        odd, at_best = odd_ones(concealed), seven_pairs_distance(concealed)
        for tile, standard in found.items():
            if at_best <= standard[0]:
                found[tile] = _with_seven_pairs(standard, odd ^ ONE[tile])
    return found


@cache
def _each_draw(used_up: Tiles) -> Callable[[memoryview], tuple[int, ...]]:
    """Reads a table at each rank's offset, highest first. A rank that is used up adds nothing."""
    return itemgetter(*[one & ~used_up for one in reversed(ONE[:RANKS])])


def _suit(suit: Tiles) -> _Suit:
    from_here = PROFILE_NUMBER[suit:]
    return from_here[0], bytes(_each_draw(fours(suit))(from_here))


def _suit_and_discards(suit: Tiles) -> tuple[_Suit, list[tuple[int, _Suit]]]:
    return _SUITS[suit], [(rank, _SUITS[suit - ONE[rank]]) for rank in distinct(suit)]


_SUITS = BySuit(_suit)
_SUITS_AND_DISCARDS = BySuit(_suit_and_discards)


def _standard_outlook(first: _Suit, second: _Suit, third: _Suit) -> Outlook:
    one, one_drawn = first
    two, two_drawn = second
    three, three_drawn = third
    by_third = _DRAWS[one][two]
    draws = by_third[three]
    after_each_tile = (
        three_drawn.translate(by_third)
        + two_drawn.translate(_DRAWS[one][three])
        + one_drawn.translate(_DRAWS[two][three])
    )
    return draws - _READY, _FOR_EVERY_TILE[draws] - int(after_each_tile, 8)


def _with_seven_pairs(standard: Outlook, odd: Tiles) -> Outlook:
    steps, useful = standard
    to_pairs = _TO_SEVEN_PAIRS[odd.bit_count()]
    if to_pairs > steps:
        return standard
    return to_pairs, odd | useful if to_pairs == steps else odd
