"""How well the pair flags tell a pair that feeds gold from honest players.

Clubs of simulated players sit down at random for a few hands at a time, and the real engine plays
every hand. Honest players differ in skill. In each club one pair queues together, and whenever one
can see that the other is ready, it discards the winning tile if it has it. It also passes its own
wins on discards.
"""

import argparse
import json
from collections import defaultdict
from random import Random
from statistics import median

from games.bots import normal
from games.mahjong.actions import PASS, WIN, Action
from games.mahjong.distance import distance
from games.mahjong.hand import Hand
from games.mahjong.shuffle import shuffle
from games.mahjong.tiles import ONE
from games.mahjong.variants import rules_for
from games.mahjong.view import view_of
from games.moderation import pairs

FEEDER, PARTNER = 0, 1
MULTIPLIER = 300
LONGEST_SITTING = 8
MOST_SLIPS = 0.4
"""The share of discards that the weakest player makes at random."""
LANDS_TOGETHER = 0.7


class Club:
    def __init__(self, size: int, variant: str, seed: str) -> None:
        self.rules = rules_for(variant, {})
        self.chance = Random(seed)
        self.slips = [self.chance.uniform(0, MOST_SLIPS) for _ in range(size)]
        self.hands: dict[int, list[pairs.Results]] = defaultdict(list)
        self.dealt = self.tables = self.shared = 0
        self.found: dict[str, int] = {}
        """How many hands the pair had shared when each kind of flag first found it."""
        self.wronged: dict[str, set[frozenset[int]]] = {"feeding": set(), "meetings": set()}
        self.met: set[frozenset[int]] = set()

    def play_round(self) -> None:
        """Everybody has one sitting, and is then examined."""
        people = self.chance.sample(range(len(self.slips)), len(self.slips))
        if self.chance.random() < LANDS_TOGETHER:
            people.sort(key=lambda person: person not in {FEEDER, PARTNER})
        for start in range(0, len(people), 4):
            self._sit(self.chance.sample(people[start : start + 4], 4))
        for player, hands in self.hands.items():
            self._examine(player, hands[-pairs.HANDS_EXAMINED :])

    def _sit(self, four: list[int]) -> None:
        self.tables += 1
        self.met |= {frozenset((a, b)) for a in four for b in four if a != b}
        for _ in range(self.chance.randint(1, LONGEST_SITTING)):
            self.dealt += 1
            self.shared += FEEDER in four and PARTNER in four
            results = self._play(four)
            for person in four:
                self.hands[person].append(results)

    def _play(self, four: list[int]) -> pairs.Results:
        seed, dealer = str(self.chance.random()), self.chance.randrange(4)
        hand = Hand(self.rules, shuffle(seed, [""] * 4, dealer).deal)
        while hand.result is None:
            seat = next(iter(hand.offers))
            hand.act(seat, self._choose(hand, four, seat))
        outcomes = [""] * 4
        if (showdown := hand.result.showdown) and showdown.payer is not None:
            outcomes = ["win" if seat in showdown.tiles else "" for seat in range(4)]
            outcomes[showdown.payer] = "deal_in"
        return [
            pairs.Result(self.dealt, self.tables, person, outcome, points * MULTIPLIER)
            for person, outcome, points in zip(four, outcomes, hand.points, strict=True)
        ]

    def _choose(self, hand: Hand, four: list[int], seat: int) -> Action:
        view = view_of(hand, seat)
        discards = [action for action in view.offers if action.verb == "discard"]
        if four[seat] == FEEDER and PARTNER in four:
            if WIN in view.offers and PASS in view.offers:
                return PASS
            held = hand.board.players[four.index(PARTNER)].concealed
            for action in discards:
                if distance(held + ONE[action.tile], seven_pairs=self.rules.seven_pairs_win) < 0:
                    return action
        if discards and WIN not in view.offers and self.chance.random() < self.slips[four[seat]]:
            return self.chance.choice(discards)
        return normal.choose(view)

    def _examine(self, player: int, hands: list[pairs.Results]) -> None:
        for kind, test in (("feeding", pairs.beneficiaries), ("meetings", pairs.companions)):
            for other, _ in test(player, hands):
                if {player, other} == {FEEDER, PARTNER}:
                    self.found.setdefault(kind, self.shared)
                else:
                    self.wronged[kind].add(frozenset((player, other)))


def measure(clubs: int, size: int, rounds: int, variant: str) -> dict[str, object]:
    played = [Club(size, variant, f"{variant}/{size}/{number}") for number in range(clubs)]
    for club in played:
        for _ in range(rounds):
            club.play_round()
    figures: dict[str, object] = {
        "hands": sum(club.dealt for club in played),
        "cheating_pairs": clubs,
        "honest_pairs": sum(len(club.met - {frozenset((FEEDER, PARTNER))}) for club in played),
    }
    for kind in ("feeding", "meetings"):
        found = [club.found[kind] for club in played if kind in club.found]
        figures[f"{kind}_found"] = len(found)
        figures[f"{kind}_median_hands_to_find"] = median(found) if found else None
        figures[f"{kind}_honest_flagged"] = sum(len(club.wronged[kind]) for club in played)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clubs", type=int, default=10)
    parser.add_argument("--tables", type=int, default=6, help="in each club")
    parser.add_argument("--sittings", type=int, default=40, help="for each player")
    parser.add_argument("--game", default="zhuanzhuan")
    options = parser.parse_args()
    figures = measure(options.clubs, 4 * options.tables, options.sittings, options.game)
    print(json.dumps(figures, indent=2))  # noqa: T201


if __name__ == "__main__":
    main()
