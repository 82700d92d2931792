"""Seeded random hands in which the rare things are common.

Hands are dealt ready or nearly so from a few kinds of tile, walls are short, and the players love
kongs and often pass a win.
"""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

from games.mahjong.board import Deal
from games.mahjong.gold import GoldTerms
from games.mahjong.hand import Hand
from games.mahjong.rules import PIAO_PICKS
from games.mahjong.tiles import COPIES, EVERY_TILE, RANKS, rank_of, suit_of
from games.mahjong.variants import VARIANTS

EVERY_TABLE = [
    (game(**dict(zip(game.choices(), values, strict=True))), players)
    for game in VARIANTS.values()
    for values in product(*game.choices().values())
    for players in game.table_sizes
]
"""Each game with each combination of options, at each table size."""

APPETITE = {"dice_kong": 40, "kong": 20, "pung": 12, "chow": 3, "take": 4, "win": 3, "pass": 2}
POOLS = [
    *[list(EVERY_TILE)] * 4,
    *[[tile for tile in EVERY_TILE if rank_of(tile) in {2, 5, 8}]] * 2,
    *([tile for tile in EVERY_TILE if suit_of(tile) == suit] for suit in [0, 1, 2] * 2),
]


def _take(left, group):
    if any(left[tile] < group.count(tile) for tile in group):
        return []
    for tile in group:
        left[tile] -= 1
    return group


def _dealt_hand(rng, left, hot):
    """Up to thirteen tiles out of `left`: a winning hand but for one, which is often `hot`."""
    pool, pungs = rng.choice(POOLS), rng.choice([0.3, 0.6, 1])
    sizes = rng.choice([[2, 3, 3, 3]] * 4 + [[2] * 7])
    tiles = []
    if len(sizes) == 4 and rng.random() < 0.6:
        low = hot - rng.randrange(3)
        if suit_of(low) == suit_of(low + 2):
            tiles += _take(left, [tile for tile in range(low, low + 3) if tile != hot])
    if len(sizes) == 4 and not tiles:
        sizes = [*sizes, 3]
    for size in sizes:
        for _attempt in range(10):
            tile = rng.choice(pool)
            run = size == 3 and rank_of(tile) <= RANKS - 2 and rng.random() > pungs
            group = list(range(tile, tile + 3)) if run else [tile] * size
            if hot not in group and _take(left, group):
                tiles += group
                break
    rng.shuffle(tiles)
    left.update(tiles[13:])
    return tiles[:13]


def eventful_hand(rng, rules, players):
    left = Counter(dict.fromkeys(EVERY_TILE, COPIES))
    hot = rng.choice(EVERY_TILE)
    hands = [_dealt_hand(rng, left, hot) for _ in range(players)]
    dealer = rng.randrange(players)
    if robbery := rng.random() < 0.35:
        robbed = hands[dealer - 1]
        left.update(robbed[11:])
        robbed[11:] = _take(left, [hot, hot])
    held = {tile for hand in hands for tile in hand}
    # Tiles that somebody holds or wants come last, so a short wall is mostly those.
    rest = sorted(left.elements(), key=lambda t: rng.random() + 0.5 * (t in held) + (t == hot))
    for hand in hands:
        hand.extend(rest.pop(0) for _ in range(13 - len(hand)))
    wall = rest[-rng.choice([3, 4, 5, 6, 8, 11, 14, 19, 26, 35, len(rest)]) :]
    rng.shuffle(wall)
    if robbery and wall.count(hot) == 2:
        # The dealer gives up the third copy, and whoever pungs it draws the fourth.
        wall = [tile for tile in wall if tile != hot]
        wall = [*wall[: players - 1], hot, *wall[players - 1 :], hot]
    hands[dealer].append(wall.pop())
    dice = [(rng.randint(1, 6), rng.randint(1, 6)) for _ in range(16)]
    piao = [rng.choice(PIAO_PICKS) * rules.piao for _ in range(players)]
    return Hand(rules, Deal(dealer, hands, wall, dice), piao)


def eventful_move(rng, hand):
    seat = rng.choice(list(hand.offers))
    offers, drawn = hand.offers[seat], hand.board.players[seat].drawn
    newest = (hand.deal.hands[seat][-1] if drawn is None else drawn,)
    weights = [APPETITE.get(offer.verb, 3 if offer.tiles == newest else 0.1) for offer in offers]
    return seat, rng.choices(offers, weights)[0]


def played(seed, rules, players):
    rng = Random(seed)
    hand = eventful_hand(rng, rules, players)
    while hand.offers:
        hand.act(*eventful_move(rng, hand))
    return hand


def tight_gold(rng, players):
    """Terms under which each of the limits often cuts a payment."""
    cap = rng.choice([500, 5000, 200_000_000])
    stakes = [rng.choice([0, 7, 150, 999, 4000, 10**6]) for _ in range(players)]
    today = [rng.choice([0, 0, cap - 101, 101 - cap, cap + 5, -cap - 5]) for _ in range(players)]
    return GoldTerms(rng.choice([1, 100, 333]), stakes, today, cap)


@cache
def finished_hands():
    """One at every table, and more of Zhuanzhuan, which has few. Tests must not change them."""
    tables = EVERY_TABLE + [table for table in EVERY_TABLE if table[0].id == "zhuanzhuan"] * 24
    return [played(seed, *table) for seed, table in enumerate(tables)]


def dealt_again(hand, actions=()):
    again = Hand(hand.rules, hand.deal, [player.piao for player in hand.board.players])
    for move in actions:
        again.act(*move)
    return again


def moments(hand):
    """The hand played over: one copy of it, yielded at the deal and after every action."""
    again = dealt_again(hand)
    yield again
    for move in hand.actions:
        again.act(*move)
        yield again
