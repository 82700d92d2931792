"""Playing without signing up."""

from django.contrib.auth import login
from django.http import HttpRequest

from accounts.limits import RateLimit
from accounts.models import User
from accounts.sanctions.checks import refuse_browser_of_shut_out
from accounts.services import create_guest

# Room for a club of fifty behind one address, each arriving in several browsers at once.
NEW_GUESTS = RateLimit("guests", times=200, seconds=30 * 60)


def guest_of(request: HttpRequest) -> User | None:
    """The visitor's account, if it is a guest's."""
    return request.user if request.user.is_authenticated and request.user.is_guest else None


def ensure_player(request: HttpRequest) -> User:
    """The visitor's account. An anonymous visitor is logged in as a new guest."""
    if request.user.is_authenticated:
        return request.user
    refuse_browser_of_shut_out(getattr(request, "browser_id", None))
    NEW_GUESTS.spend(request)
    guest = create_guest()
    login(request, guest)
    return guest
