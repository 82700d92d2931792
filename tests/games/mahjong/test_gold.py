from collections import Counter
from itertools import chain
from random import Random
from typing import get_args

from games.mahjong.gold import GoldTerms, Limit, Purse
from games.mahjong.results import Payment, Payout
from tests.games.mahjong.eventful import finished_hands, tight_gold


def test_no_limit_is_passed_and_every_cut_is_explained():
    rng = Random(1)
    limits = Counter()
    for hand in finished_hands():
        terms = multiplier, stakes, today, cap = tight_gold(rng, len(hand.points))
        purse = Purse(terms, hand.payouts)
        gains, taken = [0] * len(stakes), Counter()
        for transfers in purse.transfers:
            for transfer in transfers:
                payer, receiver, _ = transfer.payment
                uncut = transfer.payment.points * multiplier
                assert 0 <= transfer.gold == uncut - sum(transfer.cuts.values())
                assert all(cut > 0 for cut in transfer.cuts.values())
                limits.update(transfer.cuts.keys())
                gains[payer] -= transfer.gold
                gains[receiver] += transfer.gold
                taken[receiver, payer] += transfer.gold
                assert taken[receiver, payer] - taken[payer, receiver] <= stakes[receiver]
            for gain, stake, earlier in zip(gains, stakes, today, strict=True):
                assert -stake <= gain <= 2 * stake
                assert min(earlier, -cap) <= earlier + gain <= max(earlier, cap)
        assert purse.gains == gains
    assert all(limits[limit] > 20 for limit in get_args(Limit))


def test_far_from_the_limits_gold_is_points_times_the_multiplier():
    for hand in finished_hands():
        seats = len(hand.points)
        purse = Purse(GoldTerms(300, [10**7] * seats, [0] * seats), hand.payouts)
        assert purse.gains == [300 * points for points in hand.points]
        assert not any(transfer.cuts for transfer in chain(*purse.transfers))


def test_what_rounding_leaves_stays_with_the_payer():
    win = Payout(tuple(Payment(0, winner, {"base": 1}) for winner in (1, 2, 3)))
    assert Purse(GoldTerms(100, [200, 900, 900, 900], [0] * 4), [win]).gains == [-198, 66, 66, 66]


def test_gold_lost_to_an_opponent_can_be_won_back_on_top_of_the_stake():
    payouts = [Payout((Payment(1, 0, {"kong": 3}),)), Payout((Payment(0, 1, {"value": 40}),))]
    assert Purse(GoldTerms(100, [9000, 500], [0, 0]), payouts).gains == [-500, 500]
