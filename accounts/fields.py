"""Form fields that take text as people really type it."""

import unicodedata
from typing import Any

import regex
from django import forms
from django.contrib.auth.forms import UsernameField as DjangoUsernameField
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

from accounts import moving
from accounts.models import User


def tidy(value: Any) -> str:
    """Small letters at normal width, without the stray characters that pasting brings."""
    text = regex.sub(r"\p{DI}", "", unicodedata.normalize("NFKC", value or ""))
    return text.replace("。", ".").strip().lower()


class LoginField(DjangoUsernameField):
    """A username or an e-mail address."""

    def to_python(self, value: Any) -> str:
        return tidy(value)


class UsernameField(LoginField):
    default_validators = [
        RegexValidator(r"^[\w.+-]+\Z", _("Use only letters, digits and . _ + -, with no spaces."))
    ]

    def __init__(self) -> None:
        super().__init__(
            label=_("Username"), max_length=40, help_text=_("For logging in. Players never see it.")
        )


class OptionalEmailField(forms.EmailField):
    def __init__(self) -> None:
        longest = User._meta.get_field("email").max_length
        super().__init__(label=_("E-mail (optional)"), required=False, max_length=longest)
        self.widget.attrs["autocomplete"] = "email"

    def to_python(self, value: Any) -> str:
        return tidy(value)


class MoveCodeField(forms.CharField):
    default_validators = [
        RegexValidator(rf"^[0-9]{{{moving.DIGITS}}}\Z", _("A moving code has twelve digits."))
    ]
    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "one-time-code"})

    def to_python(self, value: Any) -> str:
        return regex.sub(r"[\s\p{Pd}]", "", tidy(value))
