"""The patterns that make a Tuidaohu hand big."""

from typing import Literal, TypeAlias

from games.mahjong.melds import Melds, melded
from games.mahjong.shapes import MOST_SETS, is_seven_pairs
from games.mahjong.tiles import (
    EVERY_TILE,
    ONE_OF_EACH,
    Tiles,
    by_suit,
    count,
    distinct,
    fours,
    pack,
    rank_of,
)

Pattern: TypeAlias = Literal[
    "all_pungs",
    "all_melded",
    "all_258",
    "pure_suit",
    "seven_pairs",
    "luxury",
    "kong_flower",
    "robbed_kong",
    "last_tile",
]

EACH_258 = pack(tile for tile in EVERY_TILE if rank_of(tile) in {2, 5, 8})
NOT_258 = 7 * (ONE_OF_EACH - EACH_258)


def is_all_258(concealed: Tiles, melds: Melds = ()) -> bool:
    return not (concealed & NOT_258 or melded(melds) & NOT_258)


def is_pure_suit(concealed: Tiles, melds: Melds) -> bool:
    return sum(map(bool, by_suit(concealed + melded(melds)))) == 1


def has_chow(melds: Melds) -> bool:
    return any(meld.kind == "chow" for meld in melds)


def is_all_pungs(concealed: Tiles, melds: Melds) -> bool:
    counts = sorted(count(concealed, tile) for tile in distinct(concealed))
    return counts == [2] + [3] * (MOST_SETS - len(melds)) and not has_chow(melds)


def patterns_in(concealed: Tiles, melds: Melds) -> list[Pattern]:
    """What a complete hand holds, each as often as it counts."""
    all_pungs = is_all_pungs(concealed, melds)
    seven_pairs = is_seven_pairs(concealed)
    times: dict[Pattern, int] = {
        "all_pungs": all_pungs,
        "all_melded": all_pungs and len(melds) == MOST_SETS,
        "all_258": is_all_258(concealed, melds),
        "pure_suit": is_pure_suit(concealed, melds),
        "seven_pairs": seven_pairs,
        "luxury": seven_pairs and fours(concealed).bit_count(),
    }
    return [pattern for pattern, counted in times.items() for _ in range(counted)]


def value_of(patterns: list[Pattern]) -> int:
    """A small hand is worth 1. A big one is worth 5, doubled for each further pattern."""
    return 5 << len(patterns) - 1 if patterns else 1
