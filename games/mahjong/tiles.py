"""Tiles, collections of tiles, and their notation.

>>> notation(unpack(pack(parse_tiles("55p321m1m"))))
'1123m55p'
"""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import TypeAlias, TypeVar

from games.mahjong.errors import MalformedError, gettext_noop, quoted

Tile: TypeAlias = int
"""0 to 26: the ranks 1 to 9 of 万, then of 条, then of 筒."""

Tiles: TypeAlias = int
"""An unordered collection: three bits count each tile, so collections add and subtract."""

SUITS = "msp"
RANKS = 9
COPIES = 4
EVERY_TILE = range(len(SUITS) * RANKS)
NAMES = tuple(f"{rank}{suit}" for suit in SUITS for rank in range(1, RANKS + 1))

TILE_BITS = 3
SUIT_BITS = TILE_BITS * RANKS
TWO_SUITS_BITS = 2 * SUIT_BITS
ONE_SUIT = (1 << SUIT_BITS) - 1
ONE: tuple[Tiles, ...] = tuple(1 << TILE_BITS * tile for tile in EVERY_TILE)
ONE_OF_EACH: Tiles = sum(ONE)

_T = TypeVar("_T")

_BY_NAME = {name: tile for tile, name in enumerate(NAMES)}
_GROUP = re.compile(r"([1-9]+)([msp])")
_NOTATION = re.compile(r"(?:[1-9]++[msp])*+")


def suit_of(tile: Tile) -> int:
    return tile // RANKS


def rank_of(tile: Tile) -> int:
    return tile % RANKS + 1


def pack(tiles: Iterable[Tile]) -> Tiles:
    packed = 0
    for tile in tiles:
        packed += ONE[tile]
    return packed


def count(tiles: Tiles, tile: Tile) -> int:
    return tiles >> TILE_BITS * tile & 7


def kinds(tiles: Tiles) -> Tiles:
    """One of each tile that is present."""
    return (tiles | tiles >> 1 | tiles >> 2) & ONE_OF_EACH


def _spellings(items: Sequence[_T], most: int) -> dict[Tiles, tuple[_T, ...]]:
    """Every collection of the first few tiles, spelled with one of `items` for each of them."""
    found: dict[Tiles, tuple[_T, ...]] = {0: ()}
    for one, item in zip(ONE, items, strict=False):
        found = {
            tiles + copies * one: spelled + (item,) * copies
            for tiles, spelled in found.items()
            for copies in range(most + 1)
        }
    return found


def picker(items: Sequence[_T]) -> Callable[[Tiles], tuple[_T, ...]]:
    """From an item for each tile, a function that picks the items of some `kinds`, in order."""
    first, second, third = (_spellings(items[low : low + RANKS], 1) for low in EVERY_TILE[::RANKS])

    def pick(present: Tiles) -> tuple[_T, ...]:
        return (
            first[present & ONE_SUIT]
            + second[present >> SUIT_BITS & ONE_SUIT]
            + third[present >> TWO_SUITS_BITS]
        )

    return pick


in_order = picker(EVERY_TILE)
"""`distinct`, for tiles that are known to hold at most one of each."""

_THREE_AT_A_TIME = [_spellings(range(low, low + 3), most=7) for low in EVERY_TILE[::3]]


def distinct(tiles: Tiles) -> list[Tile]:
    """Each tile that is present, once, in order."""
    return [*in_order(kinds(tiles))]


def unpack(tiles: Tiles) -> list[Tile]:
    found: list[Tile] = []
    for spellings in _THREE_AT_A_TIME:
        found += spellings[tiles & 0o777]
        tiles >>= 3 * TILE_BITS
    return found


def odd_ones(tiles: Tiles) -> Tiles:
    """One of each tile that is left over after pairing."""
    return tiles & ONE_OF_EACH


def fours(tiles: Tiles) -> Tiles:
    """One of each tile of which all four are present."""
    return tiles >> 2 & ONE_OF_EACH


def size(tiles: Tiles) -> int:
    return tiles.bit_count() + (tiles >> 1 & ONE_OF_EACH).bit_count() + 3 * fours(tiles).bit_count()


def by_suit(tiles: Tiles) -> tuple[Tiles, Tiles, Tiles]:
    """The three suits, each moved down to the first, so that one lookup table serves them all."""
    return tiles & ONE_SUIT, tiles >> SUIT_BITS & ONE_SUIT, tiles >> TWO_SUITS_BITS


def parse_tiles(text: str) -> list[Tile]:
    """Read digits followed by their suit, such as `123m55p1m`, keeping their order."""
    if not _NOTATION.fullmatch(text):
        message = gettext_noop("%(text)s is not tiles: write digits 1 to 9, then m, s or p")
        raise MalformedError(message, text=quoted(text))
    return [_BY_NAME[rank + suit] for ranks, suit in _GROUP.findall(text) for rank in ranks]


def notation(tiles: Iterable[Tile]) -> str:
    return "".join(
        "".join(str(rank_of(tile)) for tile in run) + SUITS[suit]
        for suit, run in groupby(tiles, suit_of)
    )
