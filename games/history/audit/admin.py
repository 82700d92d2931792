from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from games.history.audit.models import Audit

SUMMARY = ("started_at", "is_clean", "difference_count", "scope", "rows", "finished_at")


@admin.register(Audit)
class AuditAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = SUMMARY
    fields = [*SUMMARY, "findings"]
    ordering = ["-started_at"]

    @admin.display(description=_("books agree"), boolean=True)
    def is_clean(self, audit: Audit) -> bool | None:
        if audit.difference_count:
            return False
        return True if audit.finished_at else None

    @admin.display(description=_("scope"))
    def scope(self, audit: Audit) -> str:
        return str(_("what was new") if any(audit.old.values()) else _("everything"))

    @admin.display(description=_("the first differences"))
    def findings(self, audit: Audit) -> str:
        return format_html_join("", "<p>{}</p>", ([str(each)] for each in audit.differences))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Audit | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Audit | None = None) -> bool:
        return False
