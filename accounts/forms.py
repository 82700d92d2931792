from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import resets, services
from accounts.avatars import Avatar
from accounts.fields import LoginField, MoveCodeField, OptionalEmailField, UsernameField
from accounts.guests import guest_of
from accounts.models import TABLE_SETTINGS, User
from accounts.nicknames import NicknameField
from accounts.sanctions.checks import refuse_browser_of_shut_out


class OwnerForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta(UserCreationForm.Meta):
        model = User

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Django's lists of rules push the button off a phone's screen, and errors name them anyway.
        for field in self.fields.values():
            field.help_text = ""


class CardForm(forms.Form):
    """Drawn by accounts/fields.html. Among a form's bases, it comes before allauth's."""

    labels: dict[str, Any] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = self.labels.get(name, field.label)
            field.widget.attrs.pop("placeholder", None)
            if isinstance(field.widget, forms.PasswordInput):
                field.help_text = _("At least 8 characters.") if name == "password1" else ""

    def ask_guest_to_agree(self, request: HttpRequest) -> None:
        """For a form that logs in to another account, over a guest's only key."""
        if guest_of(request):
            self.fields["leave_guest"] = forms.BooleanField(
                label=_("Give up this guest account"),
                error_messages={"required": _("Tick this to go on, or sign up to keep it.")},
            )


class LoginForm(CardForm, allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = LoginField(label=_("Username or e-mail"), max_length=254)
        self.ask_guest_to_agree(self.request)


class SignupForm(CardForm, allauth.SignupForm):  # type: ignore[misc]
    username = UsernameField()
    nickname = NicknameField(help_text=_("What players see at the table."))
    email = OptionalEmailField()

    field_order = ["username", "password1", "password2", "nickname", "email"]
    labels = {"password2": _("Password again"), "email": email.label}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].help_text = _email_help()

    def save(self, request: HttpRequest) -> User:
        if not guest_of(request):
            refuse_browser_of_shut_out(getattr(request, "browser_id", None))
        details = {name: self.cleaned_data[name] for name in ("username", "nickname", "email")}
        return services.sign_up(
            guest_of(request), password=self.cleaned_data["password1"], **details
        )


class ChangePasswordForm(CardForm, allauth.ChangePasswordForm):  # type: ignore[misc]
    labels = {
        "oldpassword": _("Current password"),
        "password1": _("New password"),
        "password2": _("New password again"),
    }


class NewPasswordForm(CardForm, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    labels = ChangePasswordForm.labels


class ForgottenPasswordForm(CardForm, allauth.ResetPasswordForm):  # type: ignore[misc]
    email = OptionalEmailField()
    email.required = True

    labels = {"email": _("E-mail")}


class MoveForm(CardForm):
    code = MoveCodeField(label=_("Moving code"))

    def __init__(self, *args: Any, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.ask_guest_to_agree(request)


class ProfileForm(CardForm):
    nickname = NicknameField()
    avatar = forms.ChoiceField(label=_("Avatar"), choices=Avatar.choices)

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"nickname": user.nickname, "avatar": user.avatar}


class ConfirmedForm(CardForm):
    """Asks for the password, if the account has one."""

    password = forms.CharField(
        label=_("Current password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if user.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise ValidationError(_("The password is wrong."))


class EmailForm(ConfirmedForm):
    email = OptionalEmailField()

    field_order = ["email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"email": self.user.email}
        self.fields["email"].help_text = _email_help()


class TokenForm(ConfirmedForm):
    name = forms.CharField(label=_("What the token is for"), max_length=40)

    field_order = ["name"]


class DeletionForm(ConfirmedForm):
    understood = forms.BooleanField(label=_("I understand that this cannot be undone"))


class TableSettingsForm(forms.Form):
    """Any of the settings, each `true` or `false`. Those left out stay as they are."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.data.keys() & TABLE_SETTINGS:
            self.fields[name] = forms.TypedChoiceField(
                choices={"true": "true", "false": "false"}, coerce=lambda text: text == "true"
            )

    def clean(self) -> None:
        if not self.fields or self.data.keys() - {*TABLE_SETTINGS, "csrfmiddlewaretoken"}:
            message = _("The table settings are: %(names)s.")
            raise ValidationError(message, params={"names": ", ".join(TABLE_SETTINGS)})


def _email_help() -> Any:
    if resets.sends_mail():
        return _("For logging in, and for resetting a forgotten password.")
    return _("For logging in. This site sends no mail: staff reset forgotten passwords.")
