"""The ledger, the staff log and the audits, which are read and never changed."""

from datetime import date, datetime, time
from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.downloads import download
from games.history.audit.models import Audit
from games.moderation import exports, log
from games.moderation.admin.base import ReadOnlyAdmin, link_to
from games.moderation.admin.deeds import Deed
from games.moderation.admin.lists import of_player
from games.moderation.models import LedgerEntry, StaffAction
from games.moderation.templatetags.staff import hand_page


class Export(Deed[None]):
    name, label = "export", _("Export to CSV")
    explanation = _("Leave a day empty for no limit. Excel opens the file.")
    sheet: ClassVar[exports.Sheet]

    first_day = forms.DateField(
        label=_("From"), required=False, widget=forms.DateInput({"type": "date"})
    )
    last_day = forms.DateField(
        label=_("Up to and including"), required=False, widget=forms.DateInput({"type": "date"})
    )

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first_day"), self.cleaned_data.get("last_day")
        if first and last and last < first:
            self.add_error("last_day", _("This is before the first day."))

    def perform(self, **cleaned: Any) -> HttpResponseBase:
        first, last, sheet = cleaned["first_day"], cleaned["last_day"], self.sheet
        details = f"{sheet.rows.model._meta.verbose_name} {first or ''} – {last or ''}"
        log.record(self.staff, log.Kind.EXPORT, cleaned["reason"], details=details)
        lines = exports.lines(sheet, _moment(first, time.min), _moment(last, time.max))
        return download(
            lines, f"{sheet.name}-{timezone.localdate()}.csv", "text/csv; charset=utf-8"
        )


def _moment(day: date | None, at: time) -> datetime | None:
    """Kept a day inside the calendar, which converting to UTC would otherwise leave."""
    day = day and max(day, date(1, 1, 2))
    return datetime.combine(day, at, timezone.get_current_timezone()) if day else None


class ExportLedger(Export):
    permission, sheet = "moderation.view_ledgerentry", exports.LEDGER


class ExportLog(Export):
    permission, sheet = "moderation.view_staffaction", exports.STAFF_LOG


@admin.register(LedgerEntry)
class LedgerAdmin(ReadOnlyAdmin):
    views = ["changelist"]
    list_deeds = [ExportLedger]
    list_display = ["account", "change", "kind", "left", "time"]
    list_display_links = None
    list_filter = [of_player("wallet")]

    def get_queryset(self, request: Any) -> QuerySet[LedgerEntry]:
        return super().get_queryset(request).prefetch_related("posting", "wallet__owner")

    @admin.display(description=_("account"))
    def account(self, entry: LedgerEntry) -> str:
        return link_to(entry.wallet.owner) if entry.wallet else exports.house_name(entry)

    @admin.display(description=_("Gold"))
    def change(self, entry: LedgerEntry) -> str:
        return f"{entry.amount:+,}"

    @admin.display(description=_("kind"))
    def kind(self, entry: LedgerEntry) -> str:
        url, name = hand_page(entry.posting), entry.posting.get_kind_display()
        return format_html('<a href="{}">{}</a>', url, name) if url else name

    @admin.display(description=_("balance"))
    def left(self, entry: LedgerEntry) -> str | None:
        return None if entry.balance is None else f"{entry.balance:,}"

    @admin.display(description=_("time"))
    def time(self, entry: LedgerEntry) -> datetime:
        return entry.posting.posted_at


@admin.register(StaffAction)
class LogAdmin(ReadOnlyAdmin):
    template = "action"
    list_deeds = [ExportLog]
    list_display = ["kind", "who", "whom", "reason", "details", "done_at"]
    list_filter = [of_player("player")]
    list_select_related = ["staff", "player"]

    @admin.display(description=_("staff"))
    def who(self, action: StaffAction) -> str:
        return link_to(action.staff)

    @admin.display(description=_("player"))
    def whom(self, action: StaffAction) -> str:
        return link_to(action.player)


@admin.register(Audit)
class AuditAdmin(ReadOnlyAdmin):
    template = "audit"
    list_display = ["started_at", "is_clean", "difference_count", "scope", "rows"]

    @admin.display(description=_("books agree"), boolean=True)
    def is_clean(self, audit: Audit) -> bool | None:
        if audit.difference_count:
            return False
        return True if audit.finished_at else None

    @admin.display(description=_("scope"))
    def scope(self, audit: Audit) -> str:
        return str(_("what was new") if any(audit.old.values()) else _("everything"))
