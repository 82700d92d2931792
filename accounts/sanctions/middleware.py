from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from accounts.sanctions.checks import ShutOutError, shut_out
from accounts.sanctions.models import Sanction

STILL_OPEN = {
    "account_logout",
    "delete_account",
    "download_data",
    "javascript-catalog",
    "set_language",
}


class ShutOutMiddleware(MiddlewareMixin):
    """Every page says why instead. The session lasts, for it is a guest's only way to be told."""

    def process_view(self, request: Any, *_: Any) -> HttpResponse | None:
        # The API asks for itself, since it knows tokens too and has its own shape for errors.
        is_exempt = request.resolver_match.view_name in STILL_OPEN or request.path[:5] == "/api/"
        if is_exempt or request.user.pk is None:
            return None
        sanction = shut_out(request.user.pk)
        return _explain(request, sanction) if sanction else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _explain(request, error.sanction) if isinstance(error, ShutOutError) else None


def _explain(request: HttpRequest, sanction: Sanction) -> HttpResponse:
    is_own = sanction.user_id == request.user.pk
    if is_own and "HX-Request" in request.headers:
        return HttpResponseClientRedirect("/")
    context = {"sanction": sanction, "is_own": is_own}
    response = render(request, "moderation/shut_out.html", context, status=403)
    add_never_cache_headers(response)
    return response
