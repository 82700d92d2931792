"""The player's own page, settings and data."""

from typing import Any

from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.utils.translation import gettext_lazy as _
from django.views import i18n
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from accounts import forms, privacy, services
from accounts.downloads import download
from accounts.languages import remember_language
from accounts.limits import LOGINS, RateLimit
from accounts.views.base import AccountFormView, PlayerRequest, members_only

DOWNLOADS = RateLimit("downloads", times=60, seconds=60 * 60)


class ProfileView(AccountFormView):
    form_class = forms.ProfileForm
    template_name = "accounts/profile.html"
    success_message = _("Saved.")

    def apply(self, data: dict[str, Any]) -> None:
        services.edit_profile(self.request.user, data["nickname"], data["avatar"])


class EmailView(AccountFormView):
    form_class = forms.EmailForm
    template_name = "accounts/email.html"
    success_message = _("Saved.")

    def apply(self, data: dict[str, Any]) -> None:
        services.change_email(self.request.user, data["email"])


class DeletionView(AccountFormView):
    form_class = forms.DeletionForm
    template_name = "accounts/delete.html"
    success_message = _("Your account is deleted.")
    next_page = "/"

    def apply(self, data: dict[str, Any]) -> None:
        privacy.delete_account(self.request.user)
        logout(self.request)


profile = ProfileView.as_view()
change_email = members_only(LOGINS.on_submit(EmailView.as_view()))
delete_account = LOGINS.on_submit(DeletionView.as_view())


@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        remember_language(request.user, request.POST.get("language"))
    return i18n.set_language(request)


@require_POST
def table_settings(request: HttpRequest) -> JsonResponse:
    if not request.user.is_authenticated:
        return JsonResponse({"errors": {"__all__": [_("Log in first.")]}}, status=403)
    form = forms.TableSettingsForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"errors": form.errors}, status=400)
    services.update(request.user, **form.cleaned_data)
    return JsonResponse(request.user.table_settings)


@login_required
@require_GET
@never_cache
def download_data(request: PlayerRequest) -> StreamingHttpResponse:
    DOWNLOADS.spend(request)
    rows = privacy.export(request.user)
    return download(rows, f"zhaniao-{request.user.pk}.json", "application/json")
