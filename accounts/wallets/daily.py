"""Each player's result of play, day by day."""

from collections.abc import Iterable, Mapping
from datetime import date

from django.db.models import F

from accounts.wallets.models import DailyResult


def results_on(day: date, user_ids: Iterable[int]) -> dict[int, int]:
    results = dict.fromkeys(user_ids, 0)
    stored = DailyResult.objects.filter(day=day, wallet__in=results)
    return results | dict(stored.values_list("wallet", "net"))


def add_results(day: date, gains: Mapping[int, int]) -> None:
    """The caller has these wallets locked."""
    for owner, gain in gains.items():
        if not DailyResult.objects.filter(wallet=owner, day=day).update(net=F("net") + gain):
            DailyResult.objects.create(wallet_id=owner, day=day, net=gain)
