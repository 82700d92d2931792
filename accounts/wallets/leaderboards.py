"""Who has the most gold, and who has won the most. The cost does not grow with the site."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from accounts.door.models import Newcomer
from accounts.models import User
from accounts.sanctions.models import Sanction
from accounts.wallets.daily import monday_of
from accounts.wallets.models import DailyResult, Title, Wallet, WeeklyResult
from accounts.wallets.titles import Ladder

NAMES = {
    "gold": pgettext_lazy("leaderboard", "Gold"),
    "today": pgettext_lazy("leaderboard", "Today"),
    "week": pgettext_lazy("leaderboard", "This week"),
}
PLACES_SHOWN = 50
PLACES_COUNTED = 1_000


class Place(NamedTuple):
    number: int | None
    """Shared by equal scores. None beyond `PLACES_COUNTED`."""
    wallet: Wallet
    title: Title | None
    score: int


@dataclass(frozen=True)
class Leaderboard:
    top: list[Place]
    own: Place | None


def leaderboard(name: str, viewer_id: int | None) -> Leaderboard:
    """Bots have no wallets, and deleted accounts are not active."""
    scores = _scores(name)
    top = dict(scores[:PLACES_SHOWN])
    own = dict(scores.filter(player=viewer_id)) if viewer_id else {}
    wallets = Wallet.objects.select_related("owner").in_bulk([*top, *own])
    ladder = Ladder()

    def place(player: int, score: int, ahead: int) -> Place:
        number = ahead + 1 if ahead < PLACES_COUNTED else None
        return Place(number, wallets[player], ladder.title_for(wallets[player].balance), score)

    best = list(top.values())
    places = [place(player, score, best.index(score)) for player, score in top.items()]
    for player, score in own.items():
        ahead = scores.filter(score__gt=score)[:PLACES_COUNTED].count()
        return Leaderboard(places, place(player, score, ahead))
    return Leaderboard(places, None)


def _scores(name: str) -> QuerySet[Any, tuple[int, int]]:
    """Each player's id and score, best first, in the order of an index."""
    today = timezone.localdate()
    rows: QuerySet[Any]
    if name == "gold":
        rows = Wallet.objects.annotate(player=F("owner"), score=F("balance"))
    else:
        rows = (
            DailyResult.objects.filter(day=today)
            if name == "today"
            else WeeklyResult.objects.filter(monday=monday_of(today))
        )
        rows = rows.annotate(player=F("wallet"), score=F("net"))
    bans = Sanction.objects.filter(user=OuterRef("player"), kind=Sanction.Kind.BAN).in_force()
    outside = Newcomer.objects.filter(user=OuterRef("player"))
    # Not a join, from which some versions of SQLite would start and then sort.
    closed = User.objects.filter(pk=OuterRef("player"), is_active=False)
    rows = rows.filter(~Exists(closed), ~Exists(bans), ~Exists(outside))
    return rows.order_by("-score", "player").values_list("player", "score")
