"""Which accounts have been used in which browsers."""

import secrets
from collections.abc import Collection, Iterable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts import sql
from accounts.models import BrowserUse

COOKIE = "browser"
COOKIE_AGE = 400 * 24 * 60 * 60  # the most that browsers allow
_NOTED = "browser"  # in the session, so that most requests need no query


def browsers_of(user_ids: Iterable[int]) -> dict[int, frozenset[str]]:
    """The browsers of each of these accounts, in one query."""
    found: dict[int, set[str]] = {user_id: set() for user_id in user_ids}
    for user_id, browser in _uses(found):
        found[user_id].add(browser)
    return {user_id: frozenset(browsers) for user_id, browsers in found.items()}


@sql.prepared
def _uses(user_ids: Collection[int]) -> Iterable[tuple[int, str]]:
    return BrowserUse.objects.filter(user__in=user_ids).values_list("user", "browser")


def note_browser(request: HttpRequest, user: Any, **_: Any) -> None:
    """Also receives `user_logged_in`, so that a new guest's row is there before any matching."""
    browser = getattr(request, "browser_id", None)
    if browser and request.session.get(_NOTED) != browser:
        BrowserUse.objects.get_or_create(user_id=user.pk, browser=browser)
        request.session[_NOTED] = browser


class BrowserMiddleware(MiddlewareMixin):
    """Gives each request a `browser_id`, which outlasts logging out."""

    def process_request(self, request: Any) -> None:
        in_cookie = request.get_signed_cookie(COOKIE, None)
        request.has_browser_cookie = bool(in_cookie)
        request.browser_id = in_cookie or request.session.get(_NOTED) or secrets.token_hex(16)
        if request.user.is_authenticated:
            note_browser(request, request.user)

    def process_response(self, request: Any, response: HttpResponse) -> HttpResponse:
        # It is renewed whenever the session is, and so never expires first.
        if request.session.modified or not request.has_browser_cookie:
            response.set_signed_cookie(
                COOKIE,
                request.browser_id,
                max_age=COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response
