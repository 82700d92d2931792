"""What the account pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from accounts.guests import guest_of
from accounts.limits import View
from accounts.models import User


class PlayerRequest(HttpRequest):
    """A request that has passed `login_required`."""

    user: User


def go_back(request: HttpRequest, default: str = "/") -> HttpResponse:
    """To the page of this site that the request names as `next`, or else to `default`."""
    url = request.POST.get("next") or request.GET.get("next", "")
    is_ours = url.startswith("/") and url_has_allowed_host_and_scheme(url, allowed_hosts=None)
    return HttpResponseRedirect(url) if is_ours else redirect(default)


def members_only(view: View) -> View:
    """For pages about a password or an e-mail address, which a guest gets by signing up."""

    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> Any:
        return redirect("account_signup") if guest_of(request) else view(request, **kwargs)

    return guarded


@method_decorator([login_required, never_cache, sensitive_post_parameters()], name="dispatch")
class AccountFormView(FormView):  # type: ignore[type-arg]
    """A form about the player's own account. What `apply` refuses is shown on the form."""

    request: PlayerRequest
    apply: Callable[..., None]
    success_message: Any
    next_page = "profile"

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"user": self.request.user}

    def form_valid(self, form: Any) -> HttpResponse:
        try:
            self.apply(form.cleaned_data)
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)
        messages.success(self.request, self.success_message)
        return redirect(self.next_page)
