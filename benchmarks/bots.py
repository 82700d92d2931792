"""How many points a hand one bot gains from a table of others, and how long it thinks.

Each deal is played once with the challenger in each seat. Luck then largely cancels out, and a bot
against its own kind scores exactly 0. The hands of one deal are not independent, so the interval
goes by deal.
"""

import argparse
import json
from array import array
from collections.abc import Callable
from math import sqrt
from statistics import NormalDist, fmean, quantiles, stdev
from time import thread_time_ns
from typing import Any

from games.bots.levels import LEVELS
from games.bots.simulation import play_out
from games.mahjong.actions import Action
from games.mahjong.hand import Hand
from games.mahjong.shuffle import shuffle
from games.mahjong.variants import VARIANTS, rules_for
from games.mahjong.view import View


class Timed:
    """A bot that notes the CPU time of each decision."""

    def __init__(self, choose: Callable[[View], Action]) -> None:
        self.choose = choose
        self.milliseconds = array("f")

    def __call__(self, view: View) -> Action:
        start = thread_time_ns()
        action = self.choose(view)
        self.milliseconds.append((thread_time_ns() - start) / 1e6)
        return action


def measure(variant: str, options: argparse.Namespace) -> dict[str, Any]:
    rules, seats = rules_for(variant, {}), range(options.players)
    challenger, opponent = Timed(LEVELS[options.bot]), LEVELS[options.against]
    gains = []
    for number in range(options.hands // len(seats)):
        deal = shuffle(f"{options.seed}/{variant}/{number}", [""] * len(seats), dealer=0).deal
        points = []
        for seat in seats:
            bots = [challenger if other == seat else opponent for other in seats]
            points.append(play_out(Hand(rules, deal), bots).points[seat])
        gains.append(fmean(points))
    gain, margin = fmean(gains), NormalDist().inv_cdf(0.975) * stdev(gains) / sqrt(len(gains))
    percentiles = quantiles(challenger.milliseconds, n=100, method="inclusive")
    return {
        "variant": variant,
        "players": len(seats),
        "bot": options.bot,
        "against": options.against,
        "hands": len(gains) * len(seats),
        "points_a_hand": round(gain, 3),
        "interval_95": [round(gain - margin, 3), round(gain + margin, 3)],
        "decision_ms": {
            "median": round(percentiles[49], 3),
            "p99": round(percentiles[98], 3),
            "slowest": round(max(challenger.milliseconds), 3),
        },
    }


def in_words(result: dict[str, Any]) -> str:
    return (
        "{variant}, {players} players, {hands} hands: {bot} gains {points_a_hand:+.3f} a hand"
        " from {against} (95%: {interval_95[0]:+.3f} to {interval_95[1]:+.3f}); a decision takes"
        " {decision_ms[median]} ms, {decision_ms[p99]} at the 99th percentile,"
        " {decision_ms[slowest]} at most"
    ).format_map(result)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=100_000, help="in each game")
    parser.add_argument("--variant", choices=VARIANTS, help="by default, each in turn")
    parser.add_argument("--players", type=int, choices=[2, 3, 4], default=4)
    parser.add_argument("--bot", choices=LEVELS, default="strong")
    parser.add_argument("--against", choices=LEVELS, default="normal")
    parser.add_argument("--seed", default="benchmark", help="tune with any other")
    parser.add_argument("--json", action="store_true", help="print one object a line")
    options = parser.parse_args()
    variants = [
        variant
        for variant, game in VARIANTS.items()
        if options.variant in {variant, None} and options.players in game.table_sizes
    ]
    if not variants:
        parser.error(f"{options.variant} cannot be played by {options.players}")
    if options.hands < 2 * options.players:
        parser.error(f"an interval needs at least {2 * options.players} hands")
    for variant in variants:
        result = measure(variant, options)
        print(json.dumps(result) if options.json else in_words(result), flush=True)  # noqa: T201


if __name__ == "__main__":
    main()
