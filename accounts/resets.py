"""Links that reset a password, whether mail or staff deliver them."""

from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User


class ResetTokens(PasswordResetTokenGenerator):
    """A link dies on promotion too, or whoever issued it could later use it against staff."""

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)}|{user.is_staff}|{user.is_superuser}"


def sends_mail() -> bool:
    return bool(settings.MAILERS)


def reset_link(key: str) -> str:
    """A request's Host can be forged, so without SITE_URL this is only a path."""
    uidb36, token = key.split("-", 1)
    return settings.SITE_URL + reverse("account_reset_password_from_key", args=[uidb36, token])


def issue_link(staff: User, user: User) -> str:
    if not staff.may_manage(user):
        raise ValidationError(_("Only a superuser can issue a reset link for staff."))
    if user.is_guest or not user.is_active:
        raise ValidationError(_("Guests and closed accounts have no password to reset."))
    return reset_link(f"{user_pk_to_url_str(user)}-{ResetTokens().make_token(user)}")
