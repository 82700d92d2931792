"""A ledger that is kept in memory and written in bulk."""

from collections import Counter
from datetime import date, timedelta

from accounts.wallets.daily import monday_of
from accounts.wallets.models import DailyResult, Entry, Posting, Wallet, WeeklyResult
from benchmarks.sizes.rows import Rows


class Books:
    def __init__(self) -> None:
        self.balances: Counter[int] = Counter()
        self.today: Counter[int] = Counter()
        self._week: Counter[int] = Counter()
        self._postings = Rows(Posting, "kind reference posted_at")
        self._entries = Rows(Entry, "posting wallet house amount balance day")
        self._days = Rows(DailyResult, "wallet day net")
        self._weeks = Rows(WeeklyResult, "wallet monday net")

    def post(
        self, kind: str, about: str, at: str, gold: dict[int, int], house: str, day: str | None
    ) -> None:
        """The house takes the other side."""
        posting = self._postings.add(kind, about, at)
        for player, amount in gold.items():
            if day:
                self.today[player] += amount
            if amount:
                self.balances[player] += amount
                self._entries.add(posting, player, "", amount, self.balances[player], day)
        if total := sum(gold.values()):
            self._entries.add(posting, None, house, -total, None, None)

    def close_day(self, day: date, *, is_last: bool) -> None:
        for player, net in self.today.items():
            self._days.add(player, str(day), net)
        self._week.update(self.today)
        self.today.clear()
        if is_last or monday_of(day + timedelta(days=1)) > day:
            for player, net in self._week.items():
                self._weeks.add(player, str(monday_of(day)), net)
            self._week.clear()
        if is_last:
            wallets = Rows(Wallet, "owner balance")
            for player, balance in self.balances.items():
                wallets.add(player, balance)
