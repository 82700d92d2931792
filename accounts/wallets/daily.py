"""Each player's result of play, day by day and week by week."""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta

from django.db.models import F

from accounts.wallets.models import DailyResult, WeeklyResult


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def results_on(day: date, user_ids: Iterable[int]) -> dict[int, int]:
    results = dict.fromkeys(user_ids, 0)
    stored = DailyResult.objects.filter(day=day, wallet__in=results)
    return results | dict(stored.values_list("wallet", "net"))


def add_results(day: date, gains: Mapping[int, int]) -> None:
    """The caller has these wallets locked."""
    for owner, gain in gains.items():
        _add(gain, DailyResult, wallet_id=owner, day=day)
        _add(gain, WeeklyResult, wallet_id=owner, monday=monday_of(day))


def _add(gain: int, model: type[DailyResult | WeeklyResult], **key: object) -> None:
    if not model.objects.filter(**key).update(net=F("net") + gain):
        model.objects.create(net=gain, **key)
