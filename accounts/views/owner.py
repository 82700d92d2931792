from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import services
from accounts.forms import OwnerForm
from accounts.models import User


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
