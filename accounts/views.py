from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import services
from accounts.forms import OwnerForm
from accounts.limits import RateLimit
from accounts.models import User

LOGINS = RateLimit("logins", times=100, seconds=10 * 60)

View = Callable[[HttpRequest], HttpResponseBase]


def limit_logins(view: View) -> View:
    @wraps(view)
    def limited(request: HttpRequest) -> HttpResponseBase:
        if request.method not in ("GET", "HEAD"):
            LOGINS.spend(request)
        return view(request)

    return limited


log_in = limit_logins(LoginView.as_view(template_name="accounts/login.html"))


@never_cache
@sensitive_post_parameters()
def create_owner(request: HttpRequest, token: str) -> HttpResponse:
    if not services.is_invited(token):
        return _dead_link(request)
    # An owner who has tried a hand first keeps that guest's seat and gold.
    guest = User.objects.filter(pk=request.user.pk or 0, is_guest=True).first()
    data = request.POST if request.method == "POST" else None
    form = OwnerForm(data, instance=guest, initial={"username": ""})
    if not form.is_valid():
        return render(request, "accounts/owner.html", {"form": form})
    owner = form.save(commit=False)
    try:
        services.create_owner(token, owner)
    except services.InvalidInvitationError:
        return _dead_link(request)
    login(request, owner)
    return redirect(settings.LOGIN_REDIRECT_URL)


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/dead_link.html", status=404)
