"""Every way in which an account comes to be, and its name."""

import hashlib
import secrets

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from accounts import nicknames
from accounts.lookalikes import skeleton
from accounts.models import OwnerInvitation, User


class InvalidInvitationError(Exception):
    """The owner's link is wrong, replaced or already used."""


@transaction.atomic
def create_guest() -> User:
    """A player with no password, whose only key is a session."""
    return User.objects.create_user(f"guest-{secrets.token_hex(8)}", is_guest=True)


def rename(user: User, nickname: str) -> None:
    """Raises `ValidationError`, and changes nothing, if the name is unfit, reserved or taken."""
    nickname = nicknames.normalise(nickname)
    nicknames.validate(nickname)
    key = skeleton(nickname)
    try:
        with transaction.atomic():
            User.objects.filter(pk=user.pk, deleted_at=None).update(
                nickname=nickname, nickname_key=key
            )
    except IntegrityError:
        message = gettext("Someone has this nickname, or one that looks like it. Choose another.")
        raise ValidationError(message, code="taken") from None
    user.nickname, user.nickname_key = nickname, key


@transaction.atomic
def invite_owner() -> str | None:
    """A new token for the owner's link, in place of the last, or None once there is an owner."""
    OwnerInvitation.objects.all().delete()
    if _has_owner():
        return None
    token = secrets.token_urlsafe(24)
    OwnerInvitation.objects.create(digest=_digest(token))
    return token


def is_invited(token: str) -> bool:
    return _open_invitations(token).exists()


@transaction.atomic
def create_owner(token: str, user: User) -> None:
    """Spend the invitation on `user`, a new account or a guest with a username and password."""
    spent, _ = _open_invitations(token).delete()
    if not spent:
        raise InvalidInvitationError
    user.is_guest = False
    user.is_staff = user.is_superuser = True
    user.save()


def _open_invitations(token: str) -> QuerySet[OwnerInvitation]:
    invitations = OwnerInvitation.objects.filter(digest=_digest(token))
    return invitations.none() if _has_owner() else invitations


def _has_owner() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
