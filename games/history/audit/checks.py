"""What an audit goes through, in order, and which rows of each table the next one may skip."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import F, Min, Model, QuerySet
from django.utils import timezone

from accounts.wallets.daily import monday_of
from accounts.wallets.models import DailyResult, Entry, Hold, Posting, Wallet, WeeklyResult
from games.history.audit import books, hands
from games.history.audit.differences import Difference
from games.tables.models import Hand

LONGEST_TRANSACTION = timedelta(minutes=10)
"""PostgreSQL commits ids out of order, so the newest rows may have gaps that will yet fill."""


class Check(NamedTuple):
    model: type[Model]
    batch: int
    """Rows for a few milliseconds' work."""
    tests: tuple[Callable[[QuerySet[Any]], Iterable[Difference]], ...]

    @property
    def name(self) -> str:
        return self.model._meta.db_table

    def after(self, cursor: int) -> QuerySet[Any]:
        return self.model._default_manager.filter(pk__gt=cursor).order_by("pk")


CHECKS = (
    Check(Posting, 250, (books.postings, hands.postings, hands.reversals)),
    Check(Entry, 500, (books.entries,)),
    Check(Wallet, 500, (books.wallets,)),
    Check(Hold, 250, (hands.holds,)),
    Check(DailyResult, 200, (books.days,)),
    Check(WeeklyResult, 200, (books.weeks,)),
    Check(Hand, 8, (hands.hands,)),
)


def final_ids() -> dict[str, int]:
    """For each table but wallets and holds, the id up to which its rows will never change."""
    unsettled = Hand.objects.filter(status__in=Hand.UNSETTLED).aggregate(first=Min("dealt_at"))
    horizon: datetime = (unsettled["first"] or timezone.now()) - LONGEST_TRANSACTION
    day = timezone.localdate(horizon)
    posting = _last(Posting.objects.filter(posted_at__lt=horizon), by="posted_at")
    final = {
        Posting: posting,
        Entry: _last(Entry.objects.filter(posting__lte=posting), by="posting"),
        DailyResult: _last_before(DailyResult.objects.filter(day__gte=day)),
        WeeklyResult: _last_before(WeeklyResult.objects.filter(monday__gte=monday_of(day))),
        Hand: _last(Hand.objects.filter(dealt_at__lt=horizon)),
    }
    return {model._meta.db_table: last for model, last in final.items()}


def _last(rows: QuerySet[Any], by: str = "pk") -> int:
    return rows.order_by(by, "pk").values_list("pk", flat=True).last() or 0


def _last_before(changing: QuerySet[Any]) -> int:
    last = _last(changing.model.objects.all())
    # Given a bare `pk`, SQLite would seek the first from the start of the whole table.
    first: int | None = changing.aggregate(first=Min(F("pk") + 0))["first"]
    return last if first is None else first - 1
