"""Personal tokens, with which a player's own programs use the API and the table socket."""

import hashlib
import secrets
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Token, User

PREFIX = "zn_"
"""Lets people and secret scanners know one when they see it."""
MOST_TOKENS = 10
_NOTE_USE_EVERY = timedelta(minutes=10)


@transaction.atomic
def issue(user: User, name: str) -> str:
    """The new token's secret, which cannot be had again."""
    User.objects.select_for_update().get(pk=user.pk)
    if user.tokens.count() >= MOST_TOKENS:
        message = _("You can have at most %(most)d tokens. Revoke one first.")
        raise ValidationError(message, params={"most": MOST_TOKENS})
    secret = PREFIX + secrets.token_urlsafe(32)
    user.tokens.create(name=name, digest=_digest(secret))
    return secret


def revoke(user: User, token_id: int) -> None:
    user.tokens.filter(pk=token_id).delete()


def secret_in(authorization: str) -> str | None:
    """None unless the header's scheme is Bearer. Others may be meant for a proxy."""
    scheme, _space, secret = authorization.strip().partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def find(secret: str) -> Token | None:
    """The token with this secret, noted as used."""
    usable = Token.objects.filter(user__is_active=True).select_related("user")
    token = usable.filter(digest=_digest(secret)).first()
    now = timezone.now()
    if token and not (token.used_at and now - token.used_at < _NOTE_USE_EVERY):
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token


def _digest(secret: str) -> str:
    """A secret is 256 random bits, so it needs neither salt nor a slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()
