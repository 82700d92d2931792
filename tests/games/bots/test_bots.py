from collections import Counter
from itertools import islice

import pytest

from games.bots import auto, normal
from games.bots.simulation import simulate
from games.mahjong.actions import TAKE, WIN, parse_action
from games.mahjong.board import Deal
from games.mahjong.hand import Hand
from games.mahjong.tiles import parse_tiles
from games.mahjong.variants import rules_for
from games.mahjong.view import view_of
from tests.games.mahjong.eventful import finished_hands, moments

WALL = "9m9s1p9p8p"


def in_turn(tiles, *, seen="", variant="zhuanzhuan"):
    """The dealer's first view, with `seen` among the discards."""
    hands = [parse_tiles(tiles), [], [], []]
    hand = Hand(rules_for(variant, {}), Deal(0, hands, parse_tiles(WALL)))
    hand.board.players[1].river += parse_tiles(seen)
    return view_of(hand, 0)


def on_discard(tiles, discard, *, variant="zhuanzhuan"):
    hands = [parse_tiles(discard), parse_tiles(tiles), [], []]
    hand = Hand(rules_for(variant, {}), Deal(0, hands, parse_tiles(WALL)))
    hand.act(0, parse_action(f"discard {discard}"))
    assert hand.stage == "discard"
    return view_of(hand, 1)


NORMAL = {
    "the fewest steps": (in_turn("123456m789s11235p"), "discard 5p"),
    "then the most useful tiles": (in_turn("123456m789s11346p"), "discard 6p"),
    "that are unseen": (in_turn("123456m789s11134p", seen="2222555p"), "discard 3p"),
    "seven pairs where they win": (in_turn("1144m2277s334459p", variant="hunan"), "discard 5p"),
    "a kong that costs no step": (in_turn("1111m456789s2359p"), "kong 1m"),
    "no kong that costs one": (in_turn("111123m456789s59p"), "discard 5p"),
    "no kong out of seven pairs": (in_turn("1111m2277s334489p", variant="hunan"), "discard 8p"),
    "no dice kong": (in_turn("1111m456789s2355p", variant="hunan"), "kong 1m"),
    "a pung that saves a step": (on_discard("11m456789s23559p", "1m"), "pung 1m"),
    "no pung that saves none": (on_discard("11m123456789s24p", "1m"), "pass"),
    "no pung that is only as ready": (
        on_discard("11m123456789s55p", "1m", variant="hunan"),
        "pass",
    ),
    "a fed kong": (on_discard("111m456789s2359p", "1m"), "kong 1m"),
    "no chow": (on_discard("13m456789s23559p", "2m", variant="hunan"), "pass"),
}


@pytest.mark.parametrize("rule", NORMAL)
def test_normal(rule):
    view, action = NORMAL[rule]
    assert str(normal.choose(view)) == action


@pytest.mark.parametrize(
    ("view", "action"),
    [
        (in_turn("1111m456789s2359p"), "discard 9p"),
        (in_turn("11112346779m125s"), "discard 5s"),
        (in_turn("1111m456789s2359p")._replace(drawn=12), "discard 4s"),
        (in_turn("1111m456789s2359p")._replace(drawn=0), "discard 1m"),
        (on_discard("111m456789s2359p", "1m"), "pass"),
        (on_discard("11m123456789s55p", "1m"), "win"),
    ],
)
def test_auto_play(view, action):
    assert str(auto.choose(view)) == action


@pytest.mark.parametrize(
    ("bot", "verbs"),
    [
        (normal, {"discard", "pung", "kong", "win", "pass", "take"}),
        (auto, {"discard", "win", "pass"}),
    ],
)
def test_a_bot_has_a_legal_answer_in_any_position_and_takes_every_win(bot, verbs):
    chosen = Counter()
    for finished in finished_hands()[::10]:
        for hand in moments(finished):
            for seat, offers in hand.offers.items():
                action = bot.choose(view_of(hand, seat))
                assert action in offers
                assert (action == WIN) == (WIN in offers)
                assert (action == TAKE) == (TAKE in offers and bot is normal)
                chosen[action.verb] += 1
    assert chosen.keys() == verbs


def test_in_a_simulation_the_dealer_moves_on_by_the_rules():
    hands = list(islice(simulate(rules_for("xiangyin", {}), 3, "1"), 12))
    dealers = [hand.deal.dealer for hand in hands]
    assert dealers == [0] + [hand.result.next_dealer for hand in hands[:-1]]
    assert len(set(dealers)) == 3
