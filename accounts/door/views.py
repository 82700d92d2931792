from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.door import services
from accounts.door.checks import waiting_outside
from accounts.door.models import Door
from accounts.forms import CardForm
from accounts.limits import RateLimit
from accounts.views.base import go_back

KNOCKS = RateLimit("knocks", times=100, seconds=10 * 60)


class CodeForm(CardForm):
    code = forms.CharField(label=_("Club code"), max_length=100)


class IntroductionForm(CardForm):
    introduction = forms.CharField(
        label=_("Who are you?"), max_length=100, help_text=_("Only staff will read this.")
    )


@KNOCKS.on_submit
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def door(request: HttpRequest) -> HttpResponse:
    if request.user.pk is None or not (newcomer := waiting_outside(request.user.pk)):
        return go_back(request)
    needs_code = Door.current().mode == Door.Mode.CODE
    form = (CodeForm if needs_code else IntroductionForm)(request.POST or None)
    if form.is_valid():
        if not needs_code:
            services.ask_to_join(newcomer.pk, form.cleaned_data["introduction"])
            newcomer.refresh_from_db()
        elif services.enter_with_code(newcomer.pk, form.cleaned_data["code"]):
            return go_back(request)
        else:
            form.add_error("code", _("That is not the club code."))
    context = {"form": form, "needs_code": needs_code, "newcomer": newcomer}
    return render(request, "moderation/door.html", context)
