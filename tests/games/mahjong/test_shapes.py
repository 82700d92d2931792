"""Shapes, waits and distance to ready, against brute force."""

from random import Random

import pytest

from games.mahjong import distance, shapes
from games.mahjong.melds import Meld
from games.mahjong.tiles import EVERY_TILE, ONE, count, distinct, notation, pack, parse_tiles
from games.mahjong.variants import rules_for
from tests.games.mahjong import brute_force

POOLS = [EVERY_TILE, range(9), range(5), range(6, 12), range(9, 27), range(20, 27), range(1, 27, 3)]


def random_hands(seed, number, sizes):
    """From few kinds of tile as often as from all, so that many are ready or complete."""
    rng = Random(seed)
    for _ in range(number):
        pool, size = rng.choice(POOLS), rng.choice(sizes)
        if rng.random() < 0.15:
            yield sorted(rng.sample(list(pool) * 2, 7) * 2)[:size]
        else:
            yield rng.sample(list(pool) * 4, size)


def test_complete_hands():
    standard = pairs = 0
    for tiles in random_hands(1, 4000, [2, 5, 8, 11, 14, 14]):
        assert shapes.is_standard(pack(tiles)) == brute_force.is_standard(tiles), tiles
        assert shapes.is_seven_pairs(pack(tiles)) == brute_force.is_seven_pairs(tiles), tiles
        standard += brute_force.is_standard(tiles)
        pairs += brute_force.is_seven_pairs(tiles)
    assert standard > 300
    assert pairs > 100


@pytest.mark.parametrize(
    ("variant", "options", "seven_pairs", "all_258"),
    [
        ("zhuanzhuan", {}, False, False),
        ("zhuanzhuan", {"seven_pairs": True}, True, False),
        ("hunan", {}, True, True),
    ],
)
def test_waits(variant, options, seven_pairs, all_258):
    def is_complete(tiles):
        return (
            brute_force.is_standard(tiles)
            or (seven_pairs and brute_force.is_seven_pairs(tiles))
            or (all_258 and all(tile % 3 == 1 for tile in tiles))
        )

    rules = rules_for(variant, options)
    ready = 0
    for tiles in random_hands(2, 500, [1, 4, 7, 10, 13, 13]):
        waits = brute_force.waits(tiles, is_complete)
        assert rules.waits(pack(tiles), ()) == waits, tiles
        ready += bool(waits)
    assert ready > 150


@pytest.mark.parametrize("variant", ["zhuanzhuan", "hunan"])
def test_no_hand_that_a_discard_makes_ready_is_ruled_out_beforehand(variant):
    rules, ready, ruled_out = rules_for(variant, {}), 0, 0
    nearly_258 = [[*tiles, 0] for tiles in random_hands(6, 1000, [4, 7, 10, 13])]
    for tiles in [*random_hands(5, 4000, [2, 5, 8, 11, 14, 14]), *nearly_258]:
        if tiles.count(0) <= 4:
            hand = pack(tiles)
            is_ready = any(rules.waits(hand - ONE[tile], ()) for tile in tiles)
            assert rules.may_be_made_ready(hand) or not is_ready, tiles
            ready += is_ready
            ruled_out += not rules.may_be_made_ready(hand)
    assert min(ready, ruled_out) > 500


def test_a_tile_held_four_times_in_hand_and_melds_is_no_wait():
    rules, tiles = rules_for("zhuanzhuan", {}), pack(parse_tiles("1234m555s789p"))
    assert notation(rules.waits(tiles, (Meld("pung", 18),))) == "14m"
    assert notation(rules.waits(tiles, (Meld("pung", 0),))) == "4m"


def test_distances():
    found = set()
    for tiles in random_hands(3, 120, [1, 2, 4, 5, 7, 8, 10, 11, *[13, 14] * 6]):
        steps = brute_force.standard_distance(tiles)
        assert distance.distance(pack(tiles), seven_pairs=False) == steps, tiles
        found.add(steps)
        if len(tiles) >= 13:
            steps = min(steps, brute_force.seven_pairs_distance(tiles))
        assert distance.distance(pack(tiles), seven_pairs=True) == steps, tiles
    assert found >= {-1, 0, 1, 2, 3}


def test_a_hand_that_waits_only_on_a_fifth_copy_is_not_ready():
    assert distance.standard_distance(pack(parse_tiles("1111m234567s789p"))) == 1


@pytest.mark.parametrize("tiles", ["11111m", "11111s", "11111p", "123456789m123456s11p"])
def test_tiles_that_no_hand_can_hold_are_never_near(tiles):
    assert distance.standard_distance(pack(parse_tiles(tiles))) == 6


@pytest.mark.parametrize("seven_pairs", [False, True])
def test_useful_tiles_are_those_that_save_a_step(seven_pairs):
    for tiles in map(pack, random_hands(4, 600, [1, 4, 7, 10, 13, 13, 13])):
        steps = distance.distance(tiles, seven_pairs=seven_pairs)
        assert distance.useful_tiles(tiles, seven_pairs=seven_pairs) == [
            tile
            for tile in EVERY_TILE
            if count(tiles, tile) < 4
            and distance.distance(tiles + ONE[tile], seven_pairs=seven_pairs) < steps
        ]


def test_in_its_turn_a_hand_has_the_useful_tiles_of_all_its_best_discards():
    def useful(tiles):
        return notation(distance.useful_tiles(pack(parse_tiles(tiles)), seven_pairs=False))

    assert useful("123m456789p11346s") == "25s"
    assert useful("123m456789p11345s") == ""


@pytest.mark.parametrize("seven_pairs", [False, True])
def test_each_discard_leaves_the_distance_and_useful_tiles_of_the_rest(seven_pairs):
    for tiles in map(pack, random_hands(5, 400, [2, 5, 8, 11, 14, 14, 14])):
        rests = {tile: tiles - ONE[tile] for tile in distinct(tiles)}
        assert distance.after_each_discard(tiles, seven_pairs=seven_pairs) == {
            tile: (
                distance.distance(rest, seven_pairs=seven_pairs),
                pack(distance.useful_tiles(rest, seven_pairs=seven_pairs)),
            )
            for tile, rest in rests.items()
        }
