from collections import Counter
from itertools import chain

import pytest

from games.mahjong.shuffle import _below, commitment, shuffle
from games.mahjong.tiles import EVERY_TILE, notation

VALUES = ["9f3c", "", "00", "ab"]


def test_the_example_in_the_docs():
    seed = "0123456789abcdef" * 4
    deal, opening_roll = shuffle(seed, VALUES, dealer=1)
    assert commitment(seed) == "a8ae6e6ee929abea3afcfc5258c8ccd6f85273e0d4626d26c7279f3250f77c8e"
    assert opening_roll == (2, 3)
    assert [notation(sorted(hand)) for hand in deal.hands] == [
        "5679m23s2345577p",
        "1559m12567s14589p",
        "3448m145799s136p",
        "1468m468s122488p",
    ]
    assert notation(deal.wall) == (
        "868s4p1s837p83m2s4m7p7443s2p2m59s1m9s2m1s9m9p3m35s"
        "27m8s6p7s1m3p3m9p6m6p5m3s7m6s915p782m2s96m6p"
    )
    assert deal.dice[:2] == [(6, 3), (3, 4)]


@pytest.mark.parametrize(("players", "dealer"), [(2, 0), (2, 1), (3, 2), (4, 0), (4, 3)])
def test_every_tile_is_dealt_or_in_the_wall(players, dealer):
    deal = shuffle("seed", VALUES[:players], dealer).deal
    assert sorted(chain(deal.wall, *deal.hands)) == sorted([*EVERY_TILE] * 4)
    assert list(map(len, deal.hands)) == [13 + (seat == dealer) for seat in range(players)]
    assert len(deal.dice) == 16


def test_each_choice_is_exactly_even():
    for limit in range(2, 109):
        # From the top, so that the bytes which must be skipped come first.
        stream = iter(range(255, -1, -1))
        choices = Counter(_below(limit, stream) for _ in range(256 // limit * limit))
        assert choices == dict.fromkeys(range(limit), 256 // limit)
        assert next(stream, None) is None


def test_tiles_and_dice_fall_evenly():
    deals = [shuffle(str(seed), VALUES, 0) for seed in range(1350)]
    for tiles in ([d.deal.hands[0][0] for d in deals], [d.deal.wall[-1] for d in deals]):
        # Chi-squared with 26 degrees of freedom passes 54 once in a thousand.
        assert sum((tiles.count(tile) - 50) ** 2 / 50 for tile in EVERY_TILE) < 54
    rolls = Counter(roll for d in deals for roll in (d.opening_roll, *d.deal.dice))
    assert len(rolls) == 36
    assert max(rolls.values()) < 1.3 * min(rolls.values())


def test_the_seed_and_each_seats_value_change_the_wall_and_the_dice():
    inputs = [("seed", VALUES), ("seee", VALUES), ("seed", ["9f", "3c", "00", "ab"])]
    inputs += [("seed", [*VALUES[:seat], "1", *VALUES[seat + 1 :]]) for seat in range(4)]
    inputs += [("seed", VALUES[::-1])]
    deals = [shuffle(seed, values, 0).deal for seed, values in inputs]
    assert len({tuple(deal.wall) for deal in deals}) == len(inputs)
    assert len({tuple(deal.dice) for deal in deals}) == len(inputs)
