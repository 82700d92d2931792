"""A player's figures over the hands that a search finds."""

from typing import NamedTuple

from django.db.models import Sum

from accounts.models import User
from games.history.search import Search
from games.history.tallying import SUMS


class Best(NamedTuple):
    points: int
    hand: int


class Statistics(NamedTuple):
    hands: int
    wins: int
    """Self-drawn ones too."""
    self_draws: int
    deal_ins: int
    points: int
    gain: int
    best: Best | None

    @property
    def win_rate(self) -> float | None:
        return self._per_hand(self.wins)

    @property
    def self_draw_rate(self) -> float | None:
        return self._per_hand(self.self_draws)

    @property
    def deal_in_rate(self) -> float | None:
        return self._per_hand(self.deal_ins)

    @property
    def average_points(self) -> float | None:
        return self._per_hand(self.points)

    def _per_hand(self, total: int) -> float | None:
        return total / self.hands if self.hands else None


def statistics(user: User, search: Search) -> Statistics:
    tallies = (user.day_tallies if search.days else user.tallies).filter(search.kind, search.days)
    sums = tallies.aggregate(**{name: Sum(name, default=0) for name in SUMS})
    wins = tallies.exclude(best_hand=None).order_by("-best_points", "-best_hand_id")
    best = wins.values_list("best_points", "best_hand").first()
    return Statistics(**sums, best=best and Best(*best))
