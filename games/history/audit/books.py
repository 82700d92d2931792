"""The ledger against itself.

Each check reads its rows and what they should be in one statement, which sees one moment of a live
site without locking it.
"""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db.models import (
    BigIntegerField,
    DateField,
    Exists,
    ExpressionWrapper,
    Func,
    OuterRef,
    QuerySet,
    Subquery,
)
from django.db.models.functions import Coalesce, TruncWeek
from django.utils.translation import gettext_noop

from accounts.wallets.append_only import unguarded
from accounts.wallets.models import DailyResult, Entry, Hold, Posting, Wallet, WeeklyResult
from games.history.audit.differences import Difference

_UNGUARDED = gettext_noop("table %(table)s is not protected against changes: run migrate")
_UNBALANCED = gettext_noop("posting %(pk)s (%(kind)s %(reference)s) sums to %(sum)s, not 0")
_RUNNING_BALANCE = gettext_noop(
    "entry %(pk)s of wallet %(wallet)s leaves %(balance)s, but should leave %(due)s"
)
_BALANCE = gettext_noop("wallet %(pk)s has %(balance)s, but its entries come to %(due)s")
_HELD = gettext_noop("wallet %(pk)s has %(held)s held, but its holds come to %(holding)s")
_NO_DAY = gettext_noop("wallet %(wallet)s played on %(day)s, but has no result for that day")
_NO_WEEK = gettext_noop("wallet %(wallet)s played on %(day)s, but has no result for that week")
_DAY = gettext_noop("wallet %(wallet)s has %(net)s for %(day)s, but its entries come to %(due)s")
_WEEK = gettext_noop(
    "wallet %(wallet)s has %(net)s for the week of %(monday)s, but its days come to %(due)s"
)


def triggers() -> list[Difference]:
    return [Difference.of(_UNGUARDED, table=model._meta.db_table) for model in unguarded()]


def postings(rows: QuerySet[Posting]) -> Iterator[Difference]:
    sums = rows.values("pk", "kind", "reference", sum=_sum(Entry, "amount", posting=OuterRef("pk")))
    return (Difference.of(_UNBALANCED, **row) for row in sums if row["sum"])


def entries(rows: QuerySet[Entry]) -> Iterator[Difference]:
    """Each running balance follows from the one before, so the last is the sum of them all."""
    before = _last_balance(wallet=OuterRef("wallet"), pk__lt=OuterRef("pk"))
    result = DailyResult.objects.filter(wallet=OuterRef("wallet"), day=OuterRef("day"))
    fields = ("pk", "wallet", "amount", "balance", "day")
    for row in rows.filter(house="").values(*fields, before=before, has_result=Exists(result)):
        if row["balance"] != (due := row["before"] + row["amount"]):
            yield Difference.of(_RUNNING_BALANCE, due=due, **row)
        if row["day"] and not row["has_result"]:
            yield Difference.of(_NO_DAY, **row)


def wallets(rows: QuerySet[Wallet]) -> Iterator[Difference]:
    due = _last_balance(wallet=OuterRef("pk"))
    holding = _sum(Hold, "amount", wallet=OuterRef("pk"))
    for row in rows.values("pk", "balance", "held", due=due, holding=holding):
        if row["balance"] != row["due"]:
            yield Difference.of(_BALANCE, **row)
        if row["held"] != row["holding"]:
            yield Difference.of(_HELD, **row)


def days(rows: QuerySet[DailyResult]) -> Iterator[Difference]:
    due = _sum(Entry, "amount", wallet=OuterRef("wallet"), day=OuterRef("day"))
    week = WeeklyResult.objects.filter(wallet=OuterRef("wallet"), monday=OuterRef("week"))
    in_weeks = rows.annotate(week=TruncWeek("day"))
    for row in in_weeks.values("wallet", "day", "net", due=due, has_week=Exists(week)):
        if row["net"] != row["due"]:
            yield Difference.of(_DAY, **row)
        if not row["has_week"]:
            yield Difference.of(_NO_WEEK, **row)


def weeks(rows: QuerySet[WeeklyResult]) -> Iterator[Difference]:
    monday = OuterRef("monday")
    sunday = ExpressionWrapper(monday + timedelta(days=6), output_field=DateField())
    due = _sum(DailyResult, "net", wallet=OuterRef("wallet"), day__gte=monday, day__lte=sunday)
    results = rows.values("wallet", "monday", "net", due=due)
    return (Difference.of(_WEEK, **row) for row in results if row["net"] != row["due"])


def _last_balance(**lookups: Any) -> Coalesce:
    latest = Entry.objects.filter(**lookups).order_by("-pk").values("balance")[:1]
    return Coalesce(Subquery(latest), 0, output_field=BigIntegerField())


def _sum(model: type[Entry | Hold | DailyResult], field: str, **lookups: Any) -> Coalesce:
    total = model.objects.filter(**lookups).values(total=Func(field, function="SUM"))
    return Coalesce(Subquery(total), 0, output_field=BigIntegerField())
