from itertools import islice

import pytest

from games.bots import coach, easy
from games.bots.simulation import play_out
from games.mahjong.actions import PASS, WIN
from games.mahjong.distance import distance
from games.mahjong.hand import Hand
from games.mahjong.records import Record, record_of
from games.mahjong.shuffle import shuffle
from games.mahjong.tiles import EVERY_TILE, NAMES, ONE, count
from games.mahjong.variants import rules_for
from games.mahjong.view import view_of
from tests.games.bots.positions import at_last_tile, in_turn, on_discard
from tests.games.mahjong.eventful import finished_hands, moments


def in_brief(reason):
    outlooks = [
        f"{found.action}: {found.steps} "
        + " ".join(f"{NAMES[tile]}*{copies}" for tile, copies in found.useful)
        for found in (reason.advised, reason.other)
        if found
    ]
    return [reason.why, reason.goal, *outlooks]


def reviewed(hands, actions, seat):
    record = Record(
        format=1, variant="zhuanzhuan", dealer=0, hands=hands, wall="99m99s99p", actions=actions
    )
    return [
        (r.at, str(r.made), str(r.better), in_brief(r.reason)) for r in coach.review(record, seat)
    ]


def with_bystanders(*hands):
    return [*hands, "258m258s1477p147s", "369m369s3688p258m", "147m147s258p3366s"][:4]


def test_a_review_counts_the_tiles_of_both_moves():
    hands = with_bystanders("123456m789s11346p")
    advised = "discard 6p: 0 2p*4 5p*4"
    assert reviewed(hands, ["0 discard 3p"], 0) == [
        (0, "discard 3p", "discard 6p", ["more_useful", "any", advised, "discard 3p: 0 5p*4"])
    ]
    [(*_, reason)] = reviewed(hands, ["0 discard 4p"], 0)
    assert reason[:3] == ["fewer_steps", "any", advised]
    assert reviewed(hands, ["0 discard 6p"], 0) == []
    assert reviewed(hands, ["0 discard 3p"], 1) == []


def test_a_review_marks_a_passed_win_and_a_missed_kong():
    actions = ["0 discard 1m", "1 pass"]
    dealer = "1234567m789s2346p"
    winner = with_bystanders(dealer, "23m123456s11555p")
    assert reviewed(winner, actions, 1) == [(1, "pass", "win", ["win", "any"])]
    [(*move, reason)] = reviewed([dealer, "111m456s456s2359p", *winner[2:]], actions, 1)
    assert (move, reason[0]) == ([1, "pass", "kong 1m"], "kong")


@pytest.mark.parametrize(
    ("view", "action", "why", "goal"),
    [
        (on_discard("11m123456789s55p", "1m"), "win", "win", "any"),
        (on_discard("11m456789s23559p", "1m"), "pung 1m", "fewer_steps", "any"),
        (on_discard("11m123456789s23p", "1m"), "pass", "more_useful", "any"),
        (in_turn("1111m456789s2359p"), "kong 1m", "kong", "any"),
        (in_turn("112345678899m45p", variant="hunan"), "discard", "fewer_steps", "pure_suit"),
        (at_last_tile("23456m123789s11p", variant="hunan"), "take", "last_tile", "any"),
    ],
)
def test_a_hint(view, action, why, goal):
    advice = coach.advise(view)
    assert str(advice.action).startswith(action)
    assert (advice.reason.why, advice.reason.goal) == (why, goal)


def check_counts(view, found):
    """Count again, tile by tile."""
    kept = view.concealed - ONE[found.action.tile]
    seven_pairs = view.rules.seven_pairs_win
    if view.rules.waits(kept, view.melds):
        steps, useful = 0, view.rules.waits(kept, view.melds)
    else:
        steps = distance(kept, seven_pairs=seven_pairs)
        drawable = [tile for tile in EVERY_TILE if count(kept, tile) < 4]
        useful = [t for t in drawable if distance(kept + ONE[t], seven_pairs=seven_pairs) < steps]
    assert (found.steps, found.unseen) == (steps, sum(count(view.unseen(), t) for t in useful))


def check_reason(view, action, reason):
    why, advised, other, goal = reason
    assert action in view.offers
    if why == "win":
        assert action == WIN
        return
    assert advised.action == action
    assert other is None or other.action in view.offers
    for found in advised, other:
        if found and goal == "any" and found.action.verb == "discard":
            check_counts(view, found)
    assert {
        "last_tile": lambda: view.stage == "last_tile",
        "kong": lambda: action.verb.endswith("kong") and advised.steps <= other.steps,
        "fewer_steps": lambda: advised.steps < other.steps and advised.unseen,
        "more_useful": lambda: advised.steps == other.steps and advised.unseen > other.unseen,
        "no_gain": lambda: action == PASS and advised.steps == other.steps,
        "as_good": lambda: other is None,
    }[why]()


def test_in_any_position_the_reason_bears_the_hint_out():
    given = set()
    for finished in finished_hands()[::20]:
        for hand in moments(finished):
            for seat in hand.offers:
                view = view_of(hand, seat)
                action, reason = coach.advise(view)
                check_reason(view, action, reason)
                given.add(reason.why)
    assert given >= {"win", "kong", "fewer_steps", "more_useful", "no_gain", "as_good"}


@pytest.mark.parametrize("variant", ["zhuanzhuan", "hunan", "xiangyin"])
def test_a_review_gives_the_hints_that_were_not_followed(variant):
    bots = [lambda view: coach.advise(view).action, *[easy.choose] * 3]
    remarks = 0
    for number in range(6):
        deal = shuffle(f"review/{number}", [""] * 4, dealer=0).deal
        hand = play_out(Hand(rules_for(variant, {}), deal), bots)
        assert coach.review(record_of(hand), 0) == []
        for at, made, better, reason in coach.review(record_of(hand), 1):
            view = view_of(next(islice(moments(hand), at, None)), 1)
            assert hand.actions[at] == (1, made)
            assert (better, made) == (coach.advise(view).action, reason.other.action)
            check_reason(view, better, reason)
            remarks += 1
    assert remarks
