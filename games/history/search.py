"""Finding a player's hands and matches."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Count, Max, Min, Q, QuerySet, Sum

from accounts.models import User
from games.history.models import Played, Venue
from games.rooms.friends.models import FriendRoom
from games.tables.models import Participant


class Search(NamedTuple):
    """What is left blank lets every hand through."""

    variant: str = ""
    room: str = ""
    since: date | None = None
    until: date | None = None

    @property
    def kind(self) -> Q:
        return _given(variant=self.variant, room=self.room)

    @property
    def days(self) -> Q:
        return _given(day__gte=self.since, day__lte=self.until)

    def hands(self, user: User) -> QuerySet[Played]:
        found = user.played.filter(self.kind, self.days).order_by("-hand_id")
        if not any(self):
            return found
        # Without these, a search would pass over all of the player's hands that it does not find.
        ends = user.day_tallies.filter(self.kind, self.days).aggregate(
            hand__gte=Min("first_hand", default=0), hand__lte=Max("last_hand", default=0)
        )
        return found.filter(**ends)

    def openings(self, user: User) -> QuerySet[Played]:
        """A hand for each match: the player's first."""
        hands = self._replace(room=Venue.FRIENDS).hands(user)
        return hands.filter(opens_match=True).select_related("hand__table__friends")


class Score(NamedTuple):
    position: int
    user: User | None
    """Whoever had the seat last, unless it was a bot."""
    bot: str
    is_you: bool
    points: int


class Match(NamedTuple):
    room: FriendRoom
    started_at: datetime
    played: int
    scores: list[Score]

    @property
    def own(self) -> Score:
        return next(score for score in self.scores if score.is_you)

    @property
    def place(self) -> int:
        return 1 + sum(score.points > self.own.points for score in self.scores)


def matches(openings: Sequence[Played]) -> list[Match]:
    """With their scores so far, in two queries however many there are."""
    tables = [opening.hand.table_id for opening in openings]
    # A hand with a record is settled. Asked for that status, SQLite would walk its index instead.
    seats = (
        Participant.objects.filter(hand__table__in=tables, hand__record__isnull=False)
        .values_list("hand__table", "position")
        .annotate(Count("pk"), Sum("points"), Max("pk"))
        .annotate(own=Count("pk", filter=Q(user__in={row.user_id for row in openings})))
        .order_by("position")
    )
    latest = Participant.objects.select_related("user").in_bulk([seat[4] for seat in seats])
    played, scores = {}, defaultdict(list)
    for table, position, hands, points, last, own in seats:
        played[table] = hands
        scores[table].append(Score(position, latest[last].user, latest[last].bot, own > 0, points))
    return [
        Match(hand.table.friends, hand.dealt_at, played[hand.table_id], scores[hand.table_id])
        for hand in (opening.hand for opening in openings)
    ]


def _given(**lookups: object) -> Q:
    return Q(**{lookup: value for lookup, value in lookups.items() if value})
