"""Which concealed tiles make a winning shape, and which tiles would finish one.

>>> from games.mahjong.tiles import distinct, notation, pack, parse_tiles
>>> notation(distinct(standard_waits(pack(parse_tiles("1112345678999m")))))
'123456789m'
"""

from games.mahjong.suits import BySuit
from games.mahjong.tiles import (
    ONE,
    ONE_OF_EACH,
    ONE_SUIT,
    RANKS,
    SUIT_BITS,
    TWO_SUITS_BITS,
    Tiles,
    fours,
    size,
)

MOST_SETS = 4
FULL_HAND = 14
_NO_SHAPE = 2


def _extend(shapes: set[Tiles], groups: list[Tiles]) -> set[Tiles]:
    grown = {shape + group for shape in shapes for group in groups}
    return {shape for shape in grown if not fours(shape) & (shape | shape >> 1)}  # no fifth copy


def _suit_shapes() -> dict[Tiles, int]:
    """Every way that one suit can be whole sets, mapped to 0, or those and a pair, mapped to 1."""
    ones = ONE[:RANKS]
    sets = [3 * one for one in ones] + [sum(ones[low : low + 3]) for low in range(RANKS - 2)]
    unpaired = {0}
    for _ in range(MOST_SETS):
        unpaired |= _extend(unpaired, sets)
    paired = _extend(unpaired, [2 * one for one in ones])
    return dict.fromkeys(unpaired, 0) | dict.fromkeys(paired, 1)


_PAIRS_IN = _suit_shapes()


def is_standard(concealed: Tiles) -> bool:
    """Whole sets and one pair. Most hands fail in their first suit."""
    return (
        (first := concealed & ONE_SUIT) in _PAIRS_IN
        and (second := concealed >> SUIT_BITS & ONE_SUIT) in _PAIRS_IN
        and (third := concealed >> TWO_SUITS_BITS) in _PAIRS_IN
        and _PAIRS_IN[first] + _PAIRS_IN[second] + _PAIRS_IN[third] == 1
    )


def is_seven_pairs(concealed: Tiles) -> bool:
    return not concealed & ONE_OF_EACH and size(concealed) == FULL_HAND


def _finishing_ranks(suit: Tiles) -> Tiles:
    return sum([one for one in ONE[:RANKS] if suit + one in _PAIRS_IN])


_FINISHING_RANKS = BySuit(_finishing_ranks)


def standard_waits(concealed: Tiles) -> Tiles:
    """One of each, for a hand whose turn it is not. Two suits must be finished already."""
    in_first = _PAIRS_IN.get(first := concealed & ONE_SUIT, _NO_SHAPE)
    in_second = _PAIRS_IN.get(second := concealed >> SUIT_BITS & ONE_SUIT, _NO_SHAPE)
    if in_first == in_second == _NO_SHAPE:
        return 0
    in_third = _PAIRS_IN.get(third := concealed >> TWO_SUITS_BITS, _NO_SHAPE)
    waits = 0
    if in_second + in_third <= 1:
        waits |= _FINISHING_RANKS[first]
    if in_first + in_third <= 1:
        waits |= _FINISHING_RANKS[second] << SUIT_BITS
    if in_first + in_second <= 1:
        waits |= _FINISHING_RANKS[third] << TWO_SUITS_BITS
    return waits


def seven_pairs_waits(concealed: Tiles) -> Tiles:
    single = concealed & ONE_OF_EACH
    return single if single.bit_count() == 1 and size(concealed) == FULL_HAND - 1 else 0
