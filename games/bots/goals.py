"""The kinds of hand that a player can aim for, and how far a hand is from each.

>>> from games.mahjong.tiles import distinct, notation, pack, parse_tiles
>>> steps, useful = ROUTES["all_pungs"](pack(parse_tiles("111m2255s777189p")), ())
>>> steps, notation(distinct(useful))
(2, '25s189p')
"""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from games.bots.advice import Goal
from games.mahjong.distance import outlook, seven_pairs_distance, standard_distance
from games.mahjong.melds import Melds
from games.mahjong.profiles import PROFILE_NUMBER, PROFILES, goal
from games.mahjong.rules import Rules
from games.mahjong.shapes import FULL_HAND, MOST_SETS
from games.mahjong.tiles import (
    COPIES,
    ONE,
    ONE_OF_EACH,
    RANKS,
    SUIT_BITS,
    Tiles,
    by_suit,
    count,
    kinds,
    odd_ones,
    size,
    suit_of,
)
from games.mahjong.variants.hunan import Hunan
from games.mahjong.variants.patterns import EACH_258, has_chow, is_all_258

Route: TypeAlias = tuple[int, Tiles]
"""The steps to ready, and one of each tile that would save a step."""


def open_goals(rules: Rules, melds: Melds) -> list[Goal]:
    """Those that the game scores, and that these melds have not ruled out."""
    if not isinstance(rules, Hunan):
        return ["any", "seven_pairs"] if rules.seven_pairs_win and not melds else ["any"]
    if not melds:
        return list(ROUTES)
    chowed = has_chow(melds)
    is_open: dict[Goal, bool] = {
        "any": not (chowed and rules.chow == "pure_suit"),
        "all_pungs": not chowed,
        "pure_suit": len({suit_of(meld.tile) for meld in melds}) == 1,
        "all_258": is_all_258(0, melds),
    }
    return [each for each in is_open if is_open[each]]


def pairs_in(tiles: Tiles) -> Tiles:
    """One of each tile of which there are just two."""
    return tiles >> 1 & ~tiles & ONE_OF_EACH


def triplets_in(tiles: Tiles) -> Tiles:
    """One of each tile of which there are three or four."""
    return (tiles >> 1 & tiles | tiles >> 2) & ONE_OF_EACH


def pairs_lacking(concealed: Tiles, melds: Melds) -> int:
    """For all pungs: the sets, and the final pair, that are not yet even a pair."""
    begun = len(melds) + (triplets_in(concealed) | pairs_in(concealed)).bit_count()
    return max(MOST_SETS + 1 - begun, 0)


def _standard(concealed: Tiles, melds: Melds) -> Route:
    if size(concealed) % 3 == 2:
        return standard_distance(concealed), 0
    return outlook(concealed, seven_pairs=False)


def _all_pungs(concealed: Tiles, melds: Melds) -> Route:
    pairs, triplets = pairs_in(concealed), triplets_in(concealed)
    singles = kinds(concealed) - pairs - triplets
    sets_lacking = MOST_SETS - len(melds) - triplets.bit_count()
    lacking = pairs_lacking(concealed, melds)
    # Each group grows a tile at a time: from nothing to a single, to a pair, and to a pung.
    draws = max(lacking - singles.bit_count(), 0) + lacking + sets_lacking
    return draws - 1, (pairs if sets_lacking else 0) | (singles if lacking else 0)


def _pure_suit(concealed: Tiles, melds: Melds) -> Route:
    """In the suit of the melds, or else the longest."""
    suits = by_suit(concealed)
    suit = suit_of(melds[0].tile) if melds else suits.index(max(suits, key=size))
    steps, useful = _within_suit(suits[suit], MOST_SETS - len(melds))
    return steps, useful << suit * SUIT_BITS


@lru_cache(maxsize=256)
def _within_suit(suit: Tiles, sets: int) -> Route:
    def draws(tiles: Tiles) -> int:
        return PROFILES[PROFILE_NUMBER[tiles]].needs[goal(sets, pairs=1)]

    now = draws(suit)
    if size(suit) == FULL_HAND:
        return now - 1, 0
    drawable = (ONE[rank] for rank in range(RANKS) if count(suit, rank) < COPIES)
    return now - 1, sum(one for one in drawable if draws(suit + one) < now)


def _seven_pairs(concealed: Tiles, melds: Melds) -> Route:
    return seven_pairs_distance(concealed), odd_ones(concealed)


def _all_258(concealed: Tiles, melds: Melds) -> Route:
    places = 3 * (MOST_SETS - len(melds)) + 1
    return places - size(concealed & 7 * EACH_258), EACH_258


ROUTES: dict[Goal, Callable[[Tiles, Melds], Route]] = {
    "any": _standard,
    "all_pungs": _all_pungs,
    "pure_suit": _pure_suit,
    "seven_pairs": _seven_pairs,
    "all_258": _all_258,
}
"""For a hand in its turn only the steps hold: those after the best discard, or -1 if complete."""
