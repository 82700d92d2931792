"""The house's gold by day, summed as the ledger grows so that nobody has to read it all."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from itertools import takewhile
from typing import NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.wallets.models import Entry
from games.moderation.models import Bookmark, HouseDay

SLICE = 2_000
COMMITTED_AFTER = timedelta(minutes=1)
"""PostgreSQL commits ids out of order, so the newest entries may have gaps that will yet fill."""
_TASK = "takings"


class Day(NamedTuple):
    day: date
    granted: int
    fees: int
    lost_by_bots: int


class _Row(NamedTuple):
    pk: int
    posted_at: datetime
    house: str
    amount: int


def add_slice() -> bool:
    """Returns whether there is more to add."""
    start, horizon = _position(), timezone.now() - COMMITTED_AFTER
    rows = list(takewhile(lambda row: row.posted_at < horizon, _entries_after(start)))
    if not rows:
        return False
    with transaction.atomic():
        if (bookmark := Bookmark.lock(_TASK)).position != start:
            return False
        for day, sums in _by_day(rows).items():
            HouseDay.objects.get_or_create(day=day)
            added = {house: F(house) + amount for house, amount in sums.items()}
            HouseDay.objects.filter(day=day).update(**added)
        bookmark.position = rows[-1].pk
        bookmark.save()
    return len(rows) == SLICE


def last_days(count: int) -> list[Day]:
    """Up to today, with a slice of the entries that are not yet added."""
    days = [timezone.localdate() - timedelta(days=ago) for ago in reversed(range(count))]
    stored = list(HouseDay.objects.filter(day__gte=days[0]).values("day", "grants", "fees", "bots"))
    sums = _by_day(_entries_after(_position()))
    for row in stored:
        sums[row["day"]].update(grants=row["grants"], fees=row["fees"], bots=row["bots"])
    return [Day(day, -sums[day]["grants"], sums[day]["fees"], -sums[day]["bots"]) for day in days]


def _position() -> int:
    return Bookmark.objects.filter(task=_TASK).values_list("position", flat=True).first() or 0


def _entries_after(position: int) -> list[_Row]:
    entries = Entry.objects.filter(pk__gt=position).order_by("pk")[:SLICE]
    rows = entries.values_list("pk", "posting__posted_at", "house", "amount")
    return [_Row(*row) for row in rows]


def _by_day(rows: Iterable[_Row]) -> defaultdict[date, Counter[str]]:
    sums: defaultdict[date, Counter[str]] = defaultdict(Counter)
    for row in rows:
        if row.house:
            sums[timezone.localdate(row.posted_at)][row.house] += row.amount
    return sums
