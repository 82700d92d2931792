"""Shapes, waits and distances by plain search, on lists of tiles."""

from collections import defaultdict
from itertools import combinations_with_replacement, product

SETS = [[rank] * 3 for rank in range(9)] + [[rank, rank + 1, rank + 2] for rank in range(7)]


def _copies(ranks):
    """A bit for each first, second, third and fourth copy that is among `ranks`."""
    return sum((1 << ranks.count(rank)) - 1 << 4 * rank for rank in set(ranks))


def _goals():
    goals = defaultdict(set)
    for sets in range(5):
        for chosen in combinations_with_replacement(SETS, sets):
            for pair in [[], *([rank] * 2 for rank in range(9))]:
                ranks = [rank for group in (*chosen, pair) for rank in group]
                if all(ranks.count(rank) <= 4 for rank in set(ranks)):
                    goals[sets, len(pair) // 2].add(_copies(ranks))
    return goals


GOALS = _goals()
"""Everything that one suit can hold, by its number of sets and of pairs."""


def _is_sets(tiles):
    if not tiles:
        return True
    low = tiles[0]
    if tiles[:3] == [low] * 3 and _is_sets(tiles[3:]):
        return True
    if low % 9 > 6 or low + 1 not in tiles or low + 2 not in tiles:
        return False
    return _is_sets(without(tiles, low, low + 1, low + 2))


def without(tiles, *gone):
    rest = list(tiles)
    for tile in gone:
        rest.remove(tile)
    return rest


def is_standard(tiles):
    pairs = {tile for tile in tiles if tiles.count(tile) > 1}
    return any(_is_sets(without(sorted(tiles), pair, pair)) for pair in pairs)


def is_seven_pairs(tiles):
    return len(tiles) == 14 and all(tiles.count(tile) % 2 == 0 for tile in tiles)


def waits(tiles, is_complete):
    return [tile for tile in range(27) if tiles.count(tile) < 4 and is_complete([*tiles, tile])]


def standard_distance(tiles):
    """One less than the fewest tiles that are missing from any standard hand."""
    missing = []
    for suit in range(3):
        lacked = ~_copies([tile % 9 for tile in tiles if tile // 9 == suit])
        missing.append(
            {kind: min((goal & lacked).bit_count() for goal in GOALS[kind]) for kind in GOALS}
        )
    return -1 + min(
        sum(missing[suit][kind] for suit, kind in enumerate(kinds))
        for kinds in product(GOALS, repeat=3)
        if tuple(map(sum, zip(*kinds, strict=True))) == (len(tiles) // 3, 1)
    )


def seven_pairs_distance(tiles):
    """Each of seven pairs lacks no tile, one or two, and the cheapest are taken."""
    lacking = [
        max(0, min(2, wanted - tiles.count(tile))) for tile in range(27) for wanted in (2, 4)
    ]
    return sum(sorted(lacking)[:7]) - 1
