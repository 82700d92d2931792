"""Changing a password, and resetting a forgotten one."""

import logging
from typing import Any

from allauth.account import views as allauth
from django.contrib import messages
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from accounts import forms, resets
from accounts.limits import LOGINS, RateLimit
from accounts.views.base import members_only

RESET_MAILS = RateLimit("resets", times=60, seconds=60 * 60)

logger = logging.getLogger(__name__)


class ChangeView(SuccessMessageMixin, allauth.PasswordChangeView):  # type: ignore[misc, type-arg]
    form_class = forms.ChangePasswordForm
    success_url = reverse_lazy("profile")
    success_message = _("The password is changed, and every other device is logged out.")


class ForgottenView(allauth.PasswordResetView):  # type: ignore[misc]
    form_class = forms.ForgottenPasswordForm

    def dispatch(self, request: HttpRequest) -> Any:
        if not resets.sends_mail():
            return render(request, "accounts/ask_staff.html")
        return super().dispatch(request)

    def form_valid(self, form: forms.ForgottenPasswordForm) -> Any:
        try:
            return super().form_valid(form)
        except OSError as error:
            logger.error("Cannot send mail through EMAIL_URL: %r", error)
            form.add_error(None, _("The mail could not be sent. Try later, or ask staff."))
            return self.form_invalid(form)


class ResetView(allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    form_class = forms.NewPasswordForm

    def logout(self) -> None:
        """allauth would log out whoever opens the link, which loses a guest's account."""

    def form_valid(self, form: forms.NewPasswordForm) -> HttpResponse:
        """allauth would hash in a transaction, and on SQLite every table would wait for it."""
        form.save()
        messages.success(self.request, _("The new password is set. Log in with it."))
        return redirect("account_login")


change = members_only(LOGINS.on_submit(ChangeView.as_view()))
forgotten = RESET_MAILS.on_submit(ForgottenView.as_view())
reset = LOGINS.on_submit(ResetView.as_view())
