"""Every way in which an account comes to be, and changes."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts import nicknames
from accounts.door.models import Door, Newcomer
from accounts.lookalikes import skeleton
from accounts.models import EMAIL_TAKEN, SEARCHED, MoveCode, OwnerInvitation, User
from accounts.sanctions.checks import check_new_nickname

NICKNAME_TAKEN = _("Someone has this nickname, or one that looks like it. Choose another.")
USERNAME_TAKEN = _("This username is taken. Choose another.")


class InvalidInvitationError(Exception):
    """The owner's link is wrong, replaced or already used."""


@transaction.atomic
def create_guest() -> User:
    """A player with no password, whose only key is a session."""
    guest = User.objects.create_user(f"guest-{secrets.token_hex(8)}", is_guest=True)
    if Door.current().mode != Door.Mode.OPEN:
        Newcomer.objects.create(user=guest)
    return guest


def sign_up(guest: User | None, *, username: str, password: str, nickname: str, email: str) -> User:
    """A member's account. A guest's is the same row, and so keeps its gold and hands."""
    hashed = make_password(password)  # slow, so before the transaction
    with transaction.atomic():
        user = guest or create_guest()
        details = {"username": User.normalize_username(username), "password": hashed}
        with _unless_taken("username", USERNAME_TAKEN):
            if not User.objects.filter(pk=user.pk, is_guest=True).update(is_guest=False, **details):
                raise ValidationError(_("This account has already signed up. Log in to it."))
        user = User.objects.get(pk=user.pk)
        edit_profile(user, nickname, user.avatar)  # which indexes the nickname as a member's
        change_email(user, email)
        user.log_out_everywhere()
    return user


@transaction.atomic
def update(user: User, **values: Any) -> None:
    """Write these columns alone, and never to an account that has been deleted meanwhile."""
    is_written = User.objects.filter(pk=user.pk, deleted_at=None).update(**values)
    for name, value in values.items():
        setattr(user, name, value)
    if is_written and SEARCHED.intersection(values):
        user.index_nickname()


def rename(user: User, nickname: str) -> None:
    """Raises `ValidationError`, and changes nothing, if the name is unfit, reserved or taken."""
    nickname = nicknames.normalise(nickname)
    nicknames.validate(nickname)
    check_new_nickname(user, nickname)
    with _unless_taken(None, NICKNAME_TAKEN):
        update(user, nickname=nickname, nickname_key=skeleton(nickname))


@transaction.atomic
def edit_profile(user: User, nickname: str, avatar: str) -> None:
    try:
        rename(user, nickname)
    except ValidationError as error:
        raise ValidationError({"nickname": error}) from None
    update(user, avatar=avatar)


def change_email(user: User, email: str) -> None:
    with _unless_taken("email", EMAIL_TAKEN):
        update(user, email=email.lower())


@transaction.atomic
def end_other_sessions(user: User, session_key: str | None) -> None:
    user.log_out_everywhere(but_session=session_key)
    MoveCode.objects.filter(user=user).delete()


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
    spent, _rows = _open_invitations(token).delete()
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


@contextmanager
def _unless_taken(field: str | None, message: Any) -> Iterator[None]:
    """The database decides what is taken, so that two who ask at once cannot both have it."""
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        error = ValidationError(message, code="taken")
        raise (ValidationError({field: error}) if field else error) from None
