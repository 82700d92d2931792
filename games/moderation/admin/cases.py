"""The queues of reports and of flagged pairs."""

from typing import Any, ClassVar
from urllib.parse import urlencode

from django.contrib import admin
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games.moderation import cases
from games.moderation.admin.base import Button, ReadOnlyAdmin, link_to
from games.moderation.admin.deeds import Deed, ReasonField
from games.moderation.admin.lists import StatusFilter, of_player
from games.moderation.admin.player_deeds import SANCTIONS
from games.moderation.models import Case, Flag, Report


class Close(Deed[Report | Flag]):
    status: ClassVar[Case.Status]

    @classmethod
    def is_offered(cls, staff: User, target: Report | Flag) -> bool:
        return target.is_open

    def perform(self, **cleaned: Any) -> None:
        cases.close(self.staff, self.target, self.status, cleaned["reason"])


class ResolveFlag(Close):
    name, label, status = "resolve", pgettext_lazy("deed", "Resolve"), Case.Status.RESOLVED
    permission = "moderation.change_flag"


class DismissFlag(Close):
    name, label, status = "dismiss", pgettext_lazy("deed", "Dismiss"), Case.Status.DISMISSED
    permission = "moderation.change_flag"


class ResolveReport(ResolveFlag):
    permission = "moderation.change_report"
    explanation = _("The reporter is told. This by itself does nothing to the reported player.")
    reason = ReasonField(is_shown_to_player=True)


class DismissReport(DismissFlag):
    permission = "moderation.change_report"
    explanation = ResolveReport.explanation
    reason = ReasonField(is_shown_to_player=True)


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin):
    template = "report"
    deeds = [ResolveReport, DismissReport]
    list_display = ["title", "player", "reason", "status", "opened_at"]
    list_filter = [StatusFilter, of_player("accused")]
    list_select_related = ["accused"]

    def get_queryset(self, request: Any) -> QuerySet[Report]:
        return cases.reports_for(request.user).order_by("-pk")

    @admin.display(description=_("number"))
    def title(self, report: Report) -> str:
        return str(report)

    @admin.display(description=_("reported player"))
    def player(self, report: Report) -> str:
        return link_to(report.accused)

    def page_context(self, request: Any, report: Report) -> dict[str, Any]:
        players: Any = self.admin_site.get_model_admin(User)
        back = urlencode({"next": request.path})
        labels = [deed.label for deed in SANCTIONS]
        return {
            "sanction_buttons": [
                Button(label, f"{url}?{back}", is_grave)
                for label, url, is_grave in players.buttons(request, report.accused)
                if label in labels
            ],
            "in_force": report.accused.sanctions.in_force().order_by("-pk")[:10],
            "chat": report.chat.select_related("user"),
            "seats": report.hand.participants.select_related("user") if report.hand else (),
        }


@admin.register(Flag)
class FlagAdmin(ReadOnlyAdmin):
    template = "flag"
    deeds = [ResolveFlag, DismissFlag]
    list_display = ["kind", "first", "second", "status", "opened_at"]
    list_filter = [StatusFilter]
    list_select_related = ["first", "second"]

    def get_queryset(self, request: Any) -> QuerySet[Flag]:
        return cases.flags_for(request.user).order_by("-pk")
