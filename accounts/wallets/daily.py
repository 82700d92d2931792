"""Each player's result of play, day by day and week by week."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from datetime import date, timedelta

from accounts import sql
from accounts.wallets.models import DailyResult

_ADD = """
    INSERT INTO {table} AS kept (wallet_id, {period}, net) VALUES %s
    ON CONFLICT (wallet_id, {period}) DO UPDATE SET net = kept.net + excluded.net
"""
_ADD_TO_DAYS = _ADD.format(table="wallets_dailyresult", period="day")
_ADD_TO_WEEKS = _ADD.format(table="wallets_weeklyresult", period="monday")


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def results_on(day: date, user_ids: Iterable[int]) -> dict[int, int]:
    results = dict.fromkeys(user_ids, 0)
    return results | dict(_results_on(day, results))


def add_results(gains: Mapping[tuple[int, date], int]) -> None:
    """By owner and day. The caller has these wallets locked."""
    if not gains:
        return
    by_week: Counter[tuple[int, date]] = Counter()
    for (owner, day), gain in gains.items():
        by_week[owner, monday_of(day)] += gain
    for statement, nets in (_ADD_TO_DAYS, gains), (_ADD_TO_WEEKS, by_week):
        sql.run(statement, [(*key, net) for key, net in nets.items()])


@sql.prepared
def _results_on(day: date, user_ids: Collection[int]) -> Iterable[tuple[int, int]]:
    return DailyResult.objects.filter(day=day, wallet__in=user_ids).values_list("wallet", "net")
