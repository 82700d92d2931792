"""A player's figures over the hands that a search finds."""

from typing import NamedTuple

from django.db.models import Count, Max, Q, Sum

from accounts.models import User
from games.history.search import Search
from games.history.tallying import SUMS, WINS
from games.tables.models import Participant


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
    return _added_up(user, search) if search.days else _from_tallies(user, search)


def _from_tallies(user: User, search: Search) -> Statistics:
    tallies = list(user.tallies.filter(search.kind))
    sums = {name: sum(getattr(tally, name) for tally in tallies) for name in SUMS}
    bests = [Best(tally.best_points, tally.best_hand_id) for tally in tallies if tally.best_hand_id]
    return Statistics(**sums, best=max(bests, default=None))


def _added_up(user: User, search: Search) -> Statistics:
    hands, won = search.hands(user), Q(outcome__in=WINS)
    sums = hands.aggregate(
        hands=Count("*"),
        wins=Count("pk", filter=won),
        self_draws=Count("pk", filter=Q(outcome=Participant.Outcome.SELF_DRAW)),
        deal_ins=Count("pk", filter=Q(outcome=Participant.Outcome.DEAL_IN)),
        most=Max("points", filter=won, default=0),
        points=Sum("points", default=0),
        gain=Sum("gain", default=0),
    )
    best = hands.filter(won, points=sums.pop("most")).values_list("points", "hand").first()
    return Statistics(**sums, best=best and Best(*best))
