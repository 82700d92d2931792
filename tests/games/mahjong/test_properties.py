"""What holds in every game, at every table size and with every option."""

from collections import Counter
from itertools import chain, permutations, product
from random import Random
from typing import get_args

import msgspec
import pytest

from games.mahjong.actions import CHOWS, DICE_KONG, DISCARD, KONG, PASS, PUNG, TAKE, WIN
from games.mahjong.errors import IllegalActionError
from games.mahjong.events import Objection
from games.mahjong.melds import MeldKind
from games.mahjong.records import read_record, record_of, replay
from games.mahjong.results import Way
from games.mahjong.tiles import size, unpack
from games.mahjong.variants.patterns import Pattern
from tests.games.mahjong.eventful import dealt_again, finished_hands, moments

EVERY_ACTION = [*[WIN, PASS, TAKE] * 10, *DISCARD, *PUNG, *KONG, *DICE_KONG, *chain(*CHOWS)]


def state(hand):
    board = hand.board
    table = repr(board.players), list(board.wall.tiles), board.exposed, hand.stage, hand.active
    return table, dict(hand.offers), list(hand.events), list(hand.payouts), hand.result


def test_the_rare_things_really_occur():
    seen = Counter()
    for hand in finished_hands():
        seen.update(event.objection or event.kind for event in hand.events)
        seen["failed roll"] += any(event.roll and not event.tiles for event in hand.events)
        seen["second dice kong"] += hand.rolls_used > 1
        locked = set()
        for event in hand.events:
            seen["locked kong"] += event.seat in locked and event.kind.endswith("kong")
            locked |= {event.seat} if event.roll else set()
        if showdown := hand.result.showdown:
            seen[f"won by {showdown.way}"] += 1
            seen[showdown.way, hand.rules.id] += 1
            seen["several winners"] += len(showdown.tiles) > 1
            seen["both tiles win"] += any(len(tiles) > 1 for tiles in showdown.tiles.values())
            seen["capped"] += any("cap" in pay.parts for pay in hand.result.score.payments)
            seen.update(chain(*(worth.patterns for worth in hand.result.score.worths)))
        else:
            seen["drawn"] += 1
    wanted = [
        *get_args(MeldKind),
        *get_args(Objection),
        *get_args(Pattern),
        *(f"won by {way}" for way in get_args(Way)),
        *((way, "zhuanzhuan") for way in ("robbed_kong", "last_tile", "last_tile_blast")),
        *("failed roll", "second dice kong", "locked kong", "drawn"),
        *("several winners", "both tiles win", "capped"),
    ]
    assert [thing for thing in wanted if seen[thing] < 2] == []


def test_tiles_are_conserved_points_sum_to_zero_and_somebody_can_act():
    for finished in finished_hands():
        dealt = sorted(chain(finished.deal.wall, *finished.deal.hands))
        for hand in moments(finished):
            tiles = [*hand.board.wall.tiles, *hand.board.exposed]
            for player in hand.board.players:
                tiles += chain(unpack(player.concealed), player.river)
                tiles += chain(*(meld.tiles for meld in player.melds))
                in_turn = hand.stage == "turn" and hand.active == player.seat
                assert size(player.concealed) + 3 * len(player.melds) == 13 + in_turn
            assert sorted(tiles) == dealt
            assert sum(hand.points) == 0
            assert bool(hand.offers) == (hand.result is None)
            assert all(0 < len(offers) == len(set(offers)) for offers in hand.offers.values())


def test_a_refused_action_changes_nothing():
    rng = Random(1)
    for finished in finished_hands()[::4]:
        for hand in moments(finished):
            seat, action = rng.randrange(-1, 5), rng.choice(EVERY_ACTION)
            if action not in hand.offers.get(seat, ()):
                before = state(hand), len(hand.actions)
                with pytest.raises(IllegalActionError):
                    hand.act(seat, action)
                assert (state(hand), len(hand.actions)) == before
        assert state(hand) == state(finished)


def after_answers(hand, answers):
    """The state once the open window has had these answers. A late one is dropped."""
    again = dealt_again(hand, hand.actions)
    for seat, action in answers:
        if seat in again.offers:
            again.answer(seat, action)
    assert again.paused
    again.proceed()
    return state(again)


def test_the_order_of_answers_never_changes_the_outcome():
    rng = Random(2)
    sizes = Counter()
    for finished in finished_hands():
        asked = None
        for hand in moments(finished):
            if len(hand.offers) > 1 and hand.times_asked != asked:
                sizes[len(hand.offers)] += 1
                choices = [rng.choice(list(product(*hand.offers.values()))) for _ in range(2)]
                for choice in choices:
                    orders = permutations(zip(hand.offers, choice, strict=True))
                    first, *others = (after_answers(hand, order) for order in orders)
                    assert all(other == first for other in others)
            asked = list(hand.times_asked)
    assert sizes[2] > 100
    assert sizes[3] > 5


def test_pausing_at_each_window_changes_nothing():
    pauses_in_a_row = Counter()
    for finished in finished_hands()[::3]:
        hand = dealt_again(finished)
        for move in finished.actions:
            hand.answer(*move)
            pauses = 0
            while hand.paused:
                assert not hand.offers
                hand.end_pause()
                pauses += 1
            pauses_in_a_row[pauses] += 1
        assert state(hand) == state(finished)
    assert pauses_in_a_row[2]


def test_a_record_replays_to_the_same_result():
    for hand in finished_hands()[::3]:
        record = read_record(msgspec.json.encode(record_of(hand)))
        again = replay(record)
        assert state(again) == state(hand)
        assert record_of(again) == record
