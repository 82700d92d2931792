"""Who is calling: a token's owner, or a browser's session."""

from typing import Any

from django.utils import translation
from django.utils.translation import gettext_lazy as _
from drf_spectacular.authentication import SessionScheme, TokenScheme
from rest_framework import authentication, exceptions, permissions
from rest_framework.request import Request

from accounts import tokens
from accounts.api.throttling import REQUESTS
from accounts.models import Token, User
from accounts.sanctions.checks import refuse_if_shut_out


class PlayerRequest(Request):
    """A request that has passed `IsAuthenticated`."""

    user: User


class TokenAuthentication(authentication.BaseAuthentication):
    keyword = "Bearer"

    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        if (secret := tokens.secret_in(request.headers.get("Authorization", ""))) is None:
            return None
        if (token := tokens.find(secret)) is None:
            REQUESTS.spend(request)  # it will never reach the throttle
            raise exceptions.AuthenticationFailed(_("This token is wrong or revoked."), "bad_token")
        if token.user.language:
            translation.activate(token.user.language)
        refuse_if_shut_out(token.user.pk)
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return self.keyword


class SessionAuthentication(authentication.SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        if caller := super().authenticate(request):
            refuse_if_shut_out(caller[0].pk)
        return caller

    def enforce_csrf(self, request: Request) -> None:
        try:
            super().enforce_csrf(request)
        except exceptions.PermissionDenied as error:
            raise exceptions.PermissionDenied(str(error.detail), "csrf_failed") from None


class HasSession(permissions.BasePermission):
    message = _("Gold rooms are played in a browser, not with a token.")
    code = "session_required"

    def has_permission(self, request: Request, view: Any) -> bool:
        return isinstance(request.successful_authenticator, SessionAuthentication)


class TokenDocs(TokenScheme):  # type: ignore[no-untyped-call]
    target_class = TokenAuthentication  # type: ignore[assignment]
    name = "token"


class SessionDocs(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = SessionAuthentication  # type: ignore[assignment]
    name = "session"
    priority = 0
