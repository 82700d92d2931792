from random import Random

import pytest

from games.bots.goals import ROUTES, open_goals
from games.mahjong.melds import Meld
from games.mahjong.tiles import EVERY_TILE, ONE, count, distinct, pack
from games.mahjong.variants import rules_for
from games.mahjong.variants.patterns import patterns_in

HUNAN = rules_for("hunan", {})


@pytest.mark.parametrize("goal", ROUTES)
def test_drawing_useful_tiles_reaches_the_goal_in_the_steps_promised(goal):
    chance, route = Random(goal), ROUTES[goal]
    for _ in range(60):
        pool = [tile for tile in EVERY_TILE for _ in range(3)]
        hand = pack(chance.sample(pool, 13))
        steps, useful = route(hand, ())
        for left in range(steps, -1, -1):
            assert route(hand, ())[0] == left
            useful = [tile for tile in distinct(route(hand, ())[1]) if count(hand, tile) < 4]
            hand += ONE[chance.choice(useful)]
            if left:
                hand = min((hand - ONE[t] for t in distinct(hand)), key=lambda h: route(h, ())[0])
        assert HUNAN.completes(hand, ())
        assert goal == "any" or goal in patterns_in(hand, ())


@pytest.mark.parametrize(
    ("variant", "options", "melds", "goals"),
    [
        ("zhuanzhuan", {}, [], "any"),
        ("zhuanzhuan", {"seven_pairs": True}, [], "any seven_pairs"),
        ("hunan", {}, [("pung", 1)], "any all_pungs pure_suit all_258"),
        ("hunan", {}, [("pung", 0), ("fed_kong", 10)], "any all_pungs"),
        ("hunan", {}, [("chow", 1)], "pure_suit"),
        ("hunan", {"chow": "any"}, [("chow", 1)], "any pure_suit"),
    ],
)
def test_the_game_and_the_melds_rule_goals_out(variant, options, melds, goals):
    laid = tuple(Meld(*meld) for meld in melds)
    assert open_goals(rules_for(variant, options), laid) == goals.split()
