from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.dispatch import receiver

from accounts.downloads import in_pages
from accounts.models import User
from accounts.privacy import deleting, exported
from games.history.models import Review
from games.history.tallying import SUMS


@exported
def statistics(user: User) -> Iterable[Any]:
    return list(user.tallies.values("variant", "room", *SUMS, "best_points", "best_hand"))


@exported
def shared_hands(user: User) -> Iterable[Any]:
    return in_pages(user.shares.values("hand", "key", "shared_at"))


@exported
def reviews(user: User) -> Iterable[Any]:
    own = Review.objects.filter(hand=OuterRef("hand"), position=OuterRef("position"))
    seats = user.participations.filter(Exists(own))
    return in_pages(seats.values("hand", data=Subquery(own.values("data"))))


@receiver(deleting)
def forget_history(user: User, **_: Any) -> None:
    for rows in (user.played, user.tallies, user.day_tallies, user.shares, _reviews_of(user)):
        rows.all().delete()


def _reviews_of(user: User) -> QuerySet[Review]:
    seats = user.participations.order_by()
    is_own = Exists(seats.filter(hand=OuterRef("hand"), position=OuterRef("position")))
    return Review.objects.filter(is_own, hand__in=seats.values("hand"))
