"""Into the admin: a password, and then a code for those who have set one up."""

from base64 import b32encode
from typing import Any

import segno
from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from accounts.door.services import plain_code
from accounts.fields import LoginField
from accounts.views.base import go_back
from games.moderation import second_factor

WRONG_CODE = _("This code is wrong or used, or came too soon after a wrong one. Wait, then retry.")


class PasswordForm(AdminAuthenticationForm):
    username = LoginField(label=_("Username"))

    def clean(self) -> Any:
        """Through allauth, so that wrong passwords here and on the site's page share one limit."""
        if not self.errors:
            self.user_cache = get_adapter().authenticate(self.request, **self.cleaned_data)
            if self.user_cache is None:
                raise self.get_invalid_login_error()
            self.confirm_login_allowed(self.user_cache)
        return self.cleaned_data


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code"),
        max_length=32,
        label_suffix="",
        widget=forms.TextInput({"autocomplete": "one-time-code", "autocapitalize": "none"}),
    )

    def clean_code(self) -> str:
        return plain_code(self.cleaned_data["code"])


def ask_for_code(request: Any) -> HttpResponse:
    form = CodeForm(request.POST if "code" in request.POST else None)
    if form.is_valid():
        if second_factor.prove(request, form.cleaned_data["code"]):
            return go_back(request, default="admin:index")
        form.add_error("code", WRONG_CODE)
    return _page(request, "code", {"form": form})


def set_up_second_factor(request: Any) -> HttpResponse:
    if second_factor.is_on(request.user):
        return _page(request, "second_factor", {})
    form = CodeForm(request.POST or None)
    if form.is_valid():
        if codes := second_factor.turn_on(request, form.cleaned_data["code"]):
            return _page(request, "second_factor", {"recovery_codes": codes})
        form.add_error("code", WRONG_CODE)
    device = second_factor.draft_device(request.user)
    context = {
        "form": form,
        "qr_code": segno.make_qr(device.config_url).png_data_uri(scale=5),
        "secret": b32encode(device.bin_key).decode(),
    }
    return _page(request, "second_factor", context)


def _page(request: Any, template: str, context: dict[str, Any]) -> TemplateResponse:
    frame = admin.site.each_context(request) | {"title": _("Second factor")}
    return TemplateResponse(request, f"admin/pages/{template}.html", frame | context)
