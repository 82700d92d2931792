"""A language that a player has chosen follows their account."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from accounts import services
from accounts.models import User


def remember_language(user: User, language: str | None) -> None:
    if language in dict(settings.LANGUAGES):
        services.update(user, language=language)


def adopt_language(request: HttpRequest, user: User, **_: Any) -> None:
    """Receives `user_logged_in`, for a choice that was made before there was an account."""
    if not user.language:
        remember_language(user, request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME))
