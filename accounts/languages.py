"""A language that a player has chosen follows their account."""

from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.utils.translation import get_language_from_request

from accounts import services
from accounts.models import User


def remember_language(user: User, language: str | None) -> None:
    if language in dict(settings.LANGUAGES):
        services.update(user, language=language)


def language_of_socket(scope: Any) -> str:
    """The one that the same visitor's pages are in."""
    handshake = ASGIRequest({**scope, "method": "GET"}, BytesIO())
    return str(scope["user"].language or get_language_from_request(handshake))


def adopt_language(request: HttpRequest, user: User, **_: Any) -> None:
    """Receives `user_logged_in`, for a choice that was made before there was an account."""
    if not user.language:
        remember_language(user, request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME))
