from typing import Any

from django.contrib import admin
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts.guests import guest_of
from accounts.limits import LOGINS
from games.moderation import second_factor
from games.moderation.admin import entrance
from games.moderation.admin.dashboard import dashboard

SECTIONS = {
    _("People"): ["User", "Report", "Flag", "Sanction", "Newcomer"],
    _("Games and gold"): ["OpenTable", "DealtHand", "LedgerEntry", "Audit"],
    _("Rooms and grants"): ["Room", "Policy", "Title"],
    _("Running the site"): ["Announcement", "Maintenance", "Door", "BlockedWord", "StaffAction"],
}


class StaffSite(admin.AdminSite):
    site_header = site_title = _("Zhaniao admin")
    index_title = _("Overview")
    index_template = "admin/pages/dashboard.html"
    login_form = entrance.PasswordForm
    final_catch_all_view = False

    def has_permission(self, request: Any) -> bool:
        """Every page asks this, so no way of logging in gets round the second factor."""
        return super().has_permission(request) and not second_factor.is_owed(request)

    def get_urls(self) -> list[Any]:
        """Of Django's own, only those that are used: the others take lookups that we do not."""
        kept = {None, "index", "login", "logout", "jsi18n"}
        set_up = self.admin_view(entrance.set_up_second_factor)
        return [
            path("second-factor/", set_up, name="second_factor"),
            *(url for url in super().get_urls() if getattr(url, "name", None) in kept),
        ]

    @method_decorator([never_cache, LOGINS.on_submit])
    def login(self, request: Any, extra_context: Any = None) -> Any:
        if guest_of(request):  # the site's page warns that logging in gives up the guest
            return redirect(reverse("account_login", query={"next": reverse("admin:index")}))
        if request.user.is_staff and second_factor.is_owed(request):
            return entrance.ask_for_code(request)
        return super().login(request, extra_context)

    def index(self, request: Any, extra_context: Any = None) -> Any:
        return super().index(request, dashboard(request.user))

    def get_app_list(self, request: Any, app_label: str | None = None) -> list[Any]:
        """By what staff come to do, not by app."""
        pages: dict[str, Any] = {
            model.__name__: page
            for model, page in self._registry.items()
            if page.has_view_permission(request)
        }
        sections = {
            title: [pages[name] for name in names if name in pages]
            for title, names in SECTIONS.items()
        }
        return [
            (title, [(page.opts.verbose_name_plural, page.url("changelist")) for page in shown])
            for title, shown in sections.items()
            if shown
        ]
