from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from accounts.door.checks import DoorError


class DoorMiddleware(MiddlewareMixin):
    """Answers a `DoorError` from any view by leading to where it can be put right."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, DoorError):
            return None
        url = "/"  # where, as on every page, maintenance is announced
        if error.code == "not_admitted":
            came_from = urlsplit(request.headers.get("Referer", "/")).path
            url = reverse("door", query={"next": came_from})
        elif error.code == "members_only":
            messages.info(request, str(error))
            url = reverse("account_signup")
        return HttpResponseClientRedirect(url) if "HX-Request" in request.headers else redirect(url)
