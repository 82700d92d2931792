"""Where this site differs from allauth's defaults."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import EMAIL_TAKEN, User
from accounts.resets import reset_link
from accounts.services import USERNAME_TAKEN

SECONDS_BETWEEN_MAILS = 60


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _("The e-mail address or the password is wrong."),
        "email_taken": EMAIL_TAKEN,
        "enter_current_password": _("The password is wrong."),
        "too_many_login_attempts": _("Too many wrong passwords. Try again in five minutes."),
        "unknown_email": _("No account has this e-mail address."),
        "username_password_mismatch": _("The username or the password is wrong."),
        "username_taken": USERNAME_TAKEN,
    }

    def add_message(self, *args: Any, **kwargs: Any) -> None:
        """allauth's messages would put the username on screen. The views write their own."""

    def is_ajax(self, request: HttpRequest) -> bool:
        return False

    def set_password(self, user: User, password: str) -> None:
        user.set_password(password)
        user.save(update_fields=["password"])  # hashing is slow, and a ban may land meanwhile

    def get_reset_password_from_key_url(self, key: str) -> str:
        return reset_link(key)

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        just_sent = f"reset-mail:{user.pk}"
        if not cache.get(just_sent):
            super().send_password_reset_mail(user, email, context)
            cache.set(just_sent, True, SECONDS_BETWEEN_MAILS)
