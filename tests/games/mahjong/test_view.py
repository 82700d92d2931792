"""A view, and the events told to a seat, give away nothing hidden."""

import json
from copy import copy
from dataclasses import replace
from itertools import chain, islice
from random import Random

from games.mahjong.actions import PASS
from games.mahjong.board import Deal
from games.mahjong.records import read_record, replay
from games.mahjong.tiles import EVERY_TILE, pack, size, unpack
from games.mahjong.view import view_of
from games.mahjong.wall import Wall
from tests.games.mahjong.cases import NAMED
from tests.games.mahjong.eventful import finished_hands, moments


def with_other_secrets(hand, seat, rng):
    """The hand with all that `seat` may not know changed."""
    board = hand.board
    hidden = [*board.wall.tiles, *chain(*(unpack(p.concealed) for p in board.others(seat)))]
    tiles = iter(rng.sample(hidden, len(hidden)))
    players = list(board.players)
    for other in board.others(seat):
        concealed = pack(islice(tiles, size(other.concealed)))
        players[other.seat] = replace(other, concealed=concealed, drawn=None, passed_wins=())
    twin = copy(hand)
    twin.board = replace(board, players=players, wall=Wall(tiles))
    twin.deal, twin.events, twin.actions = Deal(board.dealer, [], []), [], []
    twin.offers = {other.seat: (PASS,) for other in board.others(seat)}
    twin.offers[seat] = hand.offers.get(seat, ())
    return twin


def test_a_view_is_the_same_whatever_the_secrets_are():
    rng = Random(1)
    for finished in finished_hands()[::6]:
        seat = rng.randrange(len(finished.points))
        for hand in moments(finished):
            assert view_of(with_other_secrets(hand, seat, rng), seat) == view_of(hand, seat)


def test_the_unseen_tiles_are_the_wall_and_the_other_hands():
    for finished in finished_hands()[::6]:
        left_out = pack([*EVERY_TILE] * 4) - pack(chain(finished.deal.wall, *finished.deal.hands))
        for hand in moments(finished):
            hidden = pack(hand.board.wall.tiles) + sum(p.concealed for p in hand.board.others(0))
            assert view_of(hand, 0).unseen() == hidden + left_out


def view_after(name, actions, seat):
    record = {**NAMED[name], "actions": NAMED[name]["actions"][:actions]}
    return view_of(replay(read_record(json.dumps(record))), seat)


def test_a_view_does_not_show_who_has_answered():
    name = "a quick pung does not beat a slow win"
    for seat in (0, 2, 3):
        assert view_after(name, 1, seat) == view_after(name, 2, seat)


def test_a_view_does_not_show_who_is_offered_the_last_tile():
    view = view_after("the last tile roams to the first ready seat", 1, seat=0)
    assert (view.stage, view.active, view.exposed) == ("last_tile", 1, ())


def test_a_view_does_not_show_whether_a_konger_is_offered_a_flower():
    flower = view_after("kong flower on one tile", 1, seat=1)
    blast = view_after("kong blast, two winners split it", 1, seat=1)
    assert (flower.stage, flower.active) == (blast.stage, blast.active)


def test_draws_and_denials_are_told_to_their_own_seat_alone():
    for event in chain(*(hand.events for hand in finished_hands()[::6])):
        assert event.seen_by(event.seat) == event
        for other in (None, event.seat + 1):
            if event.kind == "denied":
                assert event.seen_by(other) is None
            elif event.kind in {"draw", "replacement"}:
                assert event.seen_by(other).tiles == ()
            else:
                assert event.seen_by(other) == event
