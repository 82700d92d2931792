"""The ledger and the staff log as CSV files that Excel reads rightly."""

import csv
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from io import StringIO
from typing import Any, NamedTuple

from django.db.models import F, Max, Min, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.moderation.models import LedgerEntry, StaffAction

BOM = "\ufeff"
"""Without it, Excel takes UTF-8 for the system's code page."""
_STARTS_A_FORMULA = tuple("=+-@")
_ROWS_A_QUERY = 1_000


class Sheet(NamedTuple):
    name: str
    rows: QuerySet[Any]
    time: str
    """The lookup that a row is dated by."""
    columns: Sequence[tuple[Any, Callable[[Any], object]]]


def house_name(entry: LedgerEntry) -> str:
    return gettext("House: %(account)s") % {"account": entry.get_house_display()}


def _account(entry: Any) -> str:
    if entry.house:
        return house_name(entry)
    return gettext("Deleted player") if entry.deleted_at else str(entry.nickname)


LEDGER = Sheet(
    "ledger",
    # A wallet and its owner refer to each other, and so would pile up between collections.
    LedgerEntry.objects.select_related("posting").annotate(
        nickname=F("wallet__owner__nickname"), deleted_at=F("wallet__owner__deleted_at")
    ),
    "posting__posted_at",
    [
        (_("number"), lambda entry: entry.pk),
        (_("time"), lambda entry: entry.posting.posted_at),
        (_("kind"), lambda entry: entry.posting.get_kind_display()),
        (_("reference"), lambda entry: entry.posting.reference),
        (_("player’s number"), lambda entry: entry.wallet_id),
        (_("account"), _account),
        (_("Gold"), lambda entry: entry.amount),
        (_("balance"), lambda entry: entry.balance),
    ],
)
STAFF_LOG = Sheet(
    "staff-log",
    StaffAction.objects.select_related("staff", "player"),
    "done_at",
    [
        (_("number"), lambda action: action.pk),
        (_("time"), lambda action: action.done_at),
        (_("staff’s number"), lambda action: action.staff_id),
        (_("staff"), lambda action: action.staff),
        (_("action"), lambda action: action.get_kind_display()),
        (_("player’s number"), lambda action: action.player_id),
        (_("player"), lambda action: action.player),
        (_("details"), lambda action: action.details),
        (_("reason"), lambda action: action.reason),
    ],
)


def lines(sheet: Sheet, start: datetime | None, end: datetime | None) -> Iterator[str]:
    """In the language that is active now. No query stays open while the browser reads."""
    limits = {f"{sheet.time}__gte": start, f"{sheet.time}__lte": end}
    dated = Q(**{lookup: limit for lookup, limit in limits.items() if limit})
    language = translation.get_language()

    def write() -> Iterator[str]:
        with translation.override(language):
            heading = _line([str(title) for title, _value in sheet.columns])
        yield BOM + heading
        for ids in _spans(sheet.rows.model.objects.filter(dated)):
            batch = sheet.rows.filter(dated, pk__range=ids).order_by("pk")
            with translation.override(language):
                written = [_line([value(row) for _title, value in sheet.columns]) for row in batch]
            yield from written

    return write()


def _spans(rows: QuerySet[Any]) -> Iterator[tuple[int, int]]:
    """Ranges of ids that cover the rows, so that no query reads beyond the days asked for."""
    # Given a bare `pk`, SQLite would seek each end from that end of the whole table.
    ends = rows.aggregate(first=Min(F("pk") + 0, default=1), last=Max(F("pk") + 0, default=0))
    for first in range(ends["first"], ends["last"] + 1, _ROWS_A_QUERY):
        yield first, min(first + _ROWS_A_QUERY - 1, ends["last"])


def _line(values: Sequence[object]) -> str:
    line = StringIO()
    # Quoted, or an Excel that splits at semicolons would start a new cell inside one.
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(map(_cell, values))
    return line.getvalue()


def _cell(value: object) -> object:
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, datetime):
        return f"{timezone.localtime(value):%Y-%m-%d %H:%M:%S}"
    text = str(value)
    plain = unicodedata.normalize("NFKC", text).lstrip()  # Excel in Chinese takes full-width signs
    return f"'{text}" if plain.startswith(_STARTS_A_FORMULA) else text
