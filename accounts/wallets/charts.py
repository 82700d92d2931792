"""The balance over time, as the points of a line.

Changes are evenly spaced: by the clock, an evening's play would be a sliver of the week.
"""

from datetime import datetime
from typing import NamedTuple

from accounts.wallets.models import Entry

MOST_CHANGES = 200


class Chart(NamedTuple):
    points: str
    """For an SVG `polyline`, in a box of 100 by 100."""
    levels: tuple[int, int, int]
    """The gold at the top, in the middle and at the bottom."""
    start: datetime
    end: datetime


def balance_chart(user_id: int) -> Chart | None:
    """Of the latest changes. None until there has been one."""
    entries = Entry.objects.filter(wallet=user_id).order_by("-pk")[:MOST_CHANGES]
    changes = list(entries.values_list("posting__posted_at", "amount", "balance"))[::-1]
    if not changes:
        return None
    start, first_amount, first_balance = changes[0]
    balances = [(first_balance or 0) - first_amount, *(balance or 0 for *_, balance in changes)]
    bottom, top = _round_range(min(balances), max(balances))
    points = " ".join(
        f"{100 * index / len(changes):.1f},{100 * (top - balance) / (top - bottom):.1f}"
        for index, balance in enumerate(balances)
    )
    return Chart(points, (top, (top + bottom) // 2, bottom), start, changes[-1][0])


def _round_range(least: int, most: int) -> tuple[int, int]:
    """Round figures either side, with a whole number half way."""
    unit: int = 10 ** max(len(str((most - least) // 2)) - 1, 1)
    return least // unit * unit, (most // unit + 1) * unit
