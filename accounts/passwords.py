from django.contrib.auth import password_validation
from django.utils.translation import gettext as _


class MinimumLengthValidator(password_validation.MinimumLengthValidator):
    """Django 5.2 has no Chinese for its own message."""

    def get_error_message(self) -> str:
        return _("The password needs at least %d characters.") % self.min_length


class NumericPasswordValidator(password_validation.NumericPasswordValidator):
    """Django's Chinese states the fact, and not that it is a fault."""

    def get_error_message(self) -> str:
        return _("The password cannot be only digits.")
