"""Hand after hand between Normal bots, all of it decided by one seed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from random import Random

from games.bots import normal
from games.bots.levels import Bot
from games.mahjong.hand import Hand
from games.mahjong.results import Way
from games.mahjong.rules import Rules
from games.mahjong.shuffle import shuffle
from games.mahjong.tiles import ONE
from games.mahjong.variants.patterns import patterns_in
from games.mahjong.view import view_of


def play_out(hand: Hand, bots: Sequence[Bot]) -> Hand:
    """Let a bot for each seat finish the hand."""
    while hand.offers:
        seat = next(iter(hand.offers))
        hand.act(seat, bots[seat](view_of(hand, seat)))
    return hand


def simulate(rules: Rules, players: int, seed: str) -> Iterator[Hand]:
    """Finished hands without end, the dealer moving on by the rules. Every piao pick is 0."""
    dealer = Random(seed).randrange(players) if rules.first_dealer is None else rules.first_dealer
    for number in count():
        deal = shuffle(f"{seed}/{number}", [""] * players, dealer).deal
        hand = play_out(Hand(rules, deal), [normal.choose] * players)
        assert hand.result
        dealer = hand.result.next_dealer
        yield hand


@dataclass
class Tally:
    """In how many hands each thing came about."""

    hands: int = 0
    drawn: int = 0
    ways: Counter[Way] = field(default_factory=Counter)
    winners: Counter[int] = field(default_factory=Counter)
    patterns: Counter[str] = field(default_factory=Counter)
    """Those in a winner's tiles, whether or not the game scores them."""

    def add(self, hand: Hand) -> None:
        assert hand.result
        self.hands += 1
        if (showdown := hand.result.showdown) is None:
            self.drawn += 1
            return
        self.ways[showdown.way] += 1
        self.winners.update(showdown.tiles.keys())
        held: set[str] = set()
        for seat, tiles in showdown.tiles.items():
            winner = hand.board.players[seat]
            for tile in tiles:
                held.update(patterns_in(winner.concealed + ONE[tile], winner.melds) or ["plain"])
        self.patterns.update(sorted(held))
