"""Into an account and out of it."""

from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import forms, moving, services
from accounts.guests import guest_of
from accounts.limits import LOGINS, RateLimit
from accounts.views.base import PlayerRequest

SIGNUPS = RateLimit("signups", times=300, seconds=30 * 60)
CODE_TRIES = RateLimit("moves", times=100, seconds=10 * 60)
ALL_CODE_TRIES = RateLimit("moves", times=10_000, seconds=10 * 60, site_wide=True)


class SignupView(allauth.SignupView):  # type: ignore[misc]
    form_class = forms.SignupForm

    def dispatch(self, request: HttpRequest) -> Any:
        if request.user.is_authenticated and not guest_of(request):
            return redirect("profile")
        return super().dispatch(request)

    def get_initial(self) -> dict[str, str]:
        guest = guest_of(self.request)
        return {"nickname": guest.nickname} if guest else {}

    def form_valid(self, form: forms.SignupForm) -> Any:
        try:
            response = super().form_valid(form)
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)
        messages.success(self.request, _("You have signed up, and can log in on any device."))
        return response


sign_up = SIGNUPS.on_submit(SignupView.as_view())
log_in = LOGINS.on_submit(allauth.LoginView.as_view(form_class=forms.LoginForm))


@login_required
@require_POST
def log_out_others(request: PlayerRequest) -> HttpResponse:
    services.end_other_sessions(request.user, request.session.session_key)
    messages.success(request, _("Every other device is logged out."))
    return redirect("profile")


@login_required
@never_cache
def show_move_code(request: PlayerRequest) -> HttpResponse:
    if not request.user.is_guest:
        return redirect("profile")
    code = moving.issue_code(request.user) if request.method == "POST" else ""
    groups = [code[start : start + 4] for start in range(0, len(code), 4)]
    context = {"code": " ".join(groups), "minutes": moving.MINUTES}
    return render(request, "accounts/move_code.html", context)


@CODE_TRIES.on_submit
@ALL_CODE_TRIES.on_submit
@never_cache
@sensitive_post_parameters()
def enter_move_code(request: HttpRequest) -> HttpResponse:
    form = forms.MoveForm(request.POST if request.method == "POST" else None, request=request)
    if form.is_valid():
        if guest := moving.redeem_code(form.cleaned_data["code"]):
            login(request, guest)
            messages.success(request, _("Your gold and your hands are in this browser now."))
            return redirect(settings.LOGIN_REDIRECT_URL)
        form.add_error("code", _("This code is wrong, used or too old. Get a new one."))
    return render(request, "accounts/move.html", {"form": form})
