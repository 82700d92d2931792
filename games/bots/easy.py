"""The Easy bot, which makes a beginner's mistakes.

It throws whichever tile looks loneliest, without counting steps or what is already on the table.
It pungs and kongs whether or not that helps, and now and then overlooks a claim. It never misses a
win, or a discard that makes it ready.
"""

from random import Random

from games.mahjong.actions import PASS, TAKE, WIN, Action
from games.mahjong.tiles import ONE, RANKS, Tile, Tiles, count
from games.mahjong.view import View

OVERLOOKED_CLAIMS = 0.3
# How much a tile seems to belong with another, by the gap between their ranks.
_BONDS = {-2: 1, -1: 2, 0: 2, 1: 2, 2: 1}
_WHIM = 3


def choose(view: View) -> Action:
    for action in (WIN, TAKE):
        if action in view.offers:
            return action
    # Seeded by the position, so that a hand can be played again.
    whims = Random(view.concealed + view.wall)
    if PASS in view.offers and whims.random() < OVERLOOKED_CLAIMS:
        return PASS
    for action in view.offers:
        if action.verb in {"kong", "pung"}:
            return action
    if PASS in view.offers:
        return PASS
    discards = [action for action in view.offers if action.verb == "discard"]
    ready = [d for d in discards if view.rules.waits(view.concealed - ONE[d.tile], view.melds)]
    return min(
        ready or discards,
        key=lambda discard: _company(discard.tile, view.concealed) + whims.uniform(0, _WHIM),
    )


def _company(tile: Tile, concealed: Tiles) -> int:
    others = concealed - ONE[tile]
    return sum(
        bond
        for gap, bond in _BONDS.items()
        if 0 <= tile % RANKS + gap < RANKS and count(others, tile + gap)
    )
