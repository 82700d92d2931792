"""Limits on how often one address may do something."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

View = Callable[..., Any]


class RateLimitError(Exception):
    def __init__(self, retry_after: int) -> None:
        super().__init__(f"try again in {retry_after} seconds")
        self.retry_after = retry_after


@dataclass(frozen=True)
class RateLimit:
    name: str
    times: int
    seconds: int
    site_wide: bool = False
    """Whether all addresses share one count."""

    def spend(self, request: HttpRequest, account: int | None = None) -> None:
        """Count one use, for the account if one is given. One too many raises `RateLimitError`."""
        key, wait = self._window(request, account)
        cache.add(key, 0, timeout=self.seconds)
        with suppress(ValueError):  # the cache lost the count between these two lines
            if cache.incr(key) > self.times:
                raise RateLimitError(wait)

    def check(self, request: HttpRequest) -> None:
        """Raise `RateLimitError` if the limit is used up, and count nothing."""
        key, wait = self._window(request)
        if cache.get(key, 0) >= self.times:
            raise RateLimitError(wait)

    def on_submit(self, view: View) -> View:
        """The view, spending one use whenever its form is sent."""

        @wraps(view)
        def limited(request: HttpRequest, **kwargs: Any) -> Any:
            if request.method not in ("GET", "HEAD"):
                self.spend(request)
            return view(request, **kwargs)

        return limited

    def _window(self, request: HttpRequest, account: int | None = None) -> tuple[str, int]:
        """The key of the count that is running, and the seconds until the next starts."""
        window, elapsed = divmod(int(time.time()), self.seconds)
        who = "site" if self.site_wide else account or _network(request)
        return f"limit:{self.name}:{who}:{window}", self.seconds - elapsed


LOGINS = RateLimit("logins", times=200, seconds=10 * 60)
"""Shared by every form that checks a password."""


def _network(request: HttpRequest) -> str:
    """The visitor's address, or in IPv6 the block of them that one household is given."""
    address = ip_address(request.META["REMOTE_ADDR"])
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return str(address)


class RateLimitMiddleware(MiddlewareMixin):
    """Answers a `RateLimitError` from any view with a page that says how long to wait."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, RateLimitError):
            return None
        minutes = math.ceil(error.retry_after / 60)
        response = render(request, "429.html", {"minutes": minutes}, status=429)
        response["Retry-After"] = error.retry_after
        return response
