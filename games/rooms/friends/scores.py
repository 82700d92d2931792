"""The score of a match."""

from collections import Counter
from dataclasses import dataclass, field

from django.db.models import Sum

from games.tables.models import Hand, Participant, Table


@dataclass
class Tally:
    player: Participant
    """Whoever had the seat last."""
    points: list[int] = field(default_factory=list)
    outcomes: Counter[str] = field(default_factory=Counter)

    @property
    def total(self) -> int:
        return sum(self.points)


def tallies(table: Table) -> list[Tally]:
    """By seat, over the settled hands."""
    if table.hand is None:
        return []
    by_seat = [Tally(player) for player in table.hand.participants.select_related("user")]
    played = Participant.objects.filter(hand__table=table, hand__status=Hand.Status.SETTLED)
    for position, points, outcome in played.order_by("hand").values_list(
        "position", "points", "outcome"
    ):
        by_seat[position].points.append(points)
        by_seat[position].outcomes[outcome] += 1
    return by_seat


def scores_before(table: Table) -> list[int]:
    """By seat, leaving out the latest hand, whose points the table itself shows."""
    earlier = Participant.objects.filter(hand__table=table).exclude(hand=table.hand_id)
    totals = dict(earlier.order_by().values_list("position").annotate(Sum("points")))
    return [totals.get(position, 0) for position in range(table.size)]
