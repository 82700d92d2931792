from collections import Counter
from fnmatch import fnmatch
from itertools import islice

import pytest

from games.bots import auto, easy, normal, strong
from games.bots.simulation import play_out, simulate
from games.mahjong.actions import PASS, TAKE, WIN
from games.mahjong.hand import Hand
from games.mahjong.shuffle import shuffle
from games.mahjong.variants import rules_for
from games.mahjong.view import view_of
from tests.games.bots.positions import at_last_tile, in_turn, on_discard
from tests.games.mahjong.eventful import finished_hands, moments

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


STRONG = {
    "a triplet that may become a kong": (in_turn("1112m456789s1155p"), "discard 2m"),
    "all pungs before a small hand": (
        on_discard("111m2277s334599p", "2s", variant="hunan"),
        "pung 2s",
    ),
    "a pure suit before a ready hand": (in_turn("11234567889m345p", variant="hunan"), "discard ?p"),
    "a chow for a pure suit": (
        on_discard("11345677899m35p", "8m", variant="hunan"),
        "chow 8m 789m",
    ),
    "no chow for nothing": (on_discard("13m456789s23559p", "2m", variant="hunan"), "pass"),
    "a concealed kong": (in_turn("1111m456789s2359p"), "kong 1m"),
    "a dice kong on a wide wait": (in_turn("1111m23456s78955p", variant="hunan"), "dice_kong 1m"),
    "no dice kong on a dead wait": (
        in_turn("1111m456789s1355p", seen="2222p", variant="hunan"),
        "kong 1m",
    ),
    "a win on a discard": (on_discard("11m123456789s55p", "1m"), "win"),
    "a self-draw on nine waits": (
        on_discard("2258m2558s25588p", "5m", variant="xiangyin")._replace(wall=40),
        "pass",
    ),
    "the last tile on a wide wait": (at_last_tile("23456m123789s11p", variant="hunan"), "take"),
    "not on a dead one": (
        at_last_tile("13456m123789s11p", variant="zhuanzhuan", gone="2222m"),
        "pass",
    ),
}


@pytest.mark.parametrize("rule", STRONG)
def test_strong(rule):
    view, action = STRONG[rule]
    assert fnmatch(str(strong.choose(view)), action)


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
        (easy, {"discard", "pung", "kong", "win", "pass", "take"}),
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
                assert (action == TAKE) == (TAKE in offers and bot is not auto)
                chosen[action.verb] += 1
    assert chosen.keys() == verbs


def test_strong_has_a_legal_answer_in_any_position_and_passes_no_win_but_on_a_discard():
    chosen = set()
    for finished in finished_hands()[::5]:
        for hand in moments(finished):
            for seat, offers in hand.offers.items():
                action = strong.choose(view_of(hand, seat))
                assert action in offers
                if WIN in offers and action != WIN:
                    assert (action, hand.stage) == (PASS, "discard")
                chosen.add(action.verb)
    assert chosen >= {"discard", "chow", "pung", "kong", "dice_kong", "win", "pass"}


@pytest.mark.parametrize(("better", "worse"), [(normal, easy), (strong, normal)])
def test_each_level_beats_the_one_below(better, worse):
    """Head to head, where skill shows soonest. benchmarks/bots.py has the real figures."""
    rules, points = rules_for("xiangyin", {}), 0
    for number in range(150):
        deal = shuffle(f"levels/{number}", ["", ""], dealer=0).deal
        points += play_out(Hand(rules, deal), [better.choose, worse.choose]).points[0]
        points += play_out(Hand(rules, deal), [worse.choose, better.choose]).points[1]
    assert points > 0


def test_in_a_simulation_the_dealer_moves_on_by_the_rules():
    hands = list(islice(simulate(rules_for("xiangyin", {}), 3, "1"), 12))
    dealers = [hand.deal.dealer for hand in hands]
    assert dealers == [0] + [hand.result.next_dealer for hand in hands[:-1]]
    assert len(set(dealers)) == 3
