"""Which concealed tiles make a winning shape, and which tiles would finish one.

>>> from games.mahjong.tiles import notation, pack, parse_tiles
>>> notation(standard_waits(pack(parse_tiles("1112345678999m"))))
'123456789m'
"""

from functools import lru_cache

from games.mahjong.tiles import (
    ONE,
    ONE_OF_EACH,
    ONE_SUIT,
    RANKS,
    SUIT_BITS,
    Tile,
    Tiles,
    by_suit,
    distinct,
    fours,
    odd_ones,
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


_pairs_in = _suit_shapes().get


def is_standard(concealed: Tiles) -> bool:
    """Whole sets and one pair."""
    return (
        _pairs_in(concealed & ONE_SUIT, _NO_SHAPE)
        + _pairs_in(concealed >> SUIT_BITS & ONE_SUIT, _NO_SHAPE)
        + _pairs_in(concealed >> 2 * SUIT_BITS, _NO_SHAPE)
    ) == 1


def is_seven_pairs(concealed: Tiles) -> bool:
    return not concealed & ONE_OF_EACH and size(concealed) == FULL_HAND


@lru_cache(maxsize=4096)
def _finishing_ranks(suit: Tiles, pairs: int) -> tuple[int, ...]:
    return tuple(rank for rank in range(RANKS) if _pairs_in(suit + ONE[rank]) == pairs)


def standard_waits(concealed: Tiles) -> list[Tile]:
    suits = by_suit(concealed)
    pairs = [_pairs_in(suit, _NO_SHAPE) for suit in suits]
    total = sum(pairs)
    return [
        index * RANKS + rank
        for index, suit in enumerate(suits)
        if (elsewhere := total - pairs[index]) <= 1
        for rank in _finishing_ranks(suit, 1 - elsewhere)
    ]


def seven_pairs_waits(concealed: Tiles) -> list[Tile]:
    single = odd_ones(concealed)
    return distinct(single) if single.bit_count() == 1 and size(concealed) == FULL_HAND - 1 else []
