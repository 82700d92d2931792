"""A button in the admin: a form that asks why, and then calls a service."""

from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from django import forms
from django.http import HttpResponseBase
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.notices.models import LONGEST_REASON
from games.tables.talk import tidy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Target = TypeVar("Target")


class ReasonField(forms.CharField):
    def __init__(self, *, is_shown_to_player: bool = False) -> None:
        where = _("The player will read this.") if is_shown_to_player else _("For the staff log.")
        widget = forms.Textarea({"rows": 2})
        super().__init__(
            label=_("Reason"), max_length=LONGEST_REASON, help_text=where, widget=widget
        )

    def to_python(self, value: Any) -> str:
        return tidy(value or "")


class Deed(forms.Form, Generic[Target]):
    name: ClassVar[str]
    """Its part of the URL."""
    label: ClassVar["StrOrPromise"]
    permission: ClassVar[str]
    explanation: ClassVar["StrOrPromise"] = ""
    is_grave: ClassVar[bool] = False

    reason = ReasonField()

    def __init__(self, data: Any, request: Any, target: Target) -> None:
        super().__init__(data, label_suffix="")
        self.request = request
        self.staff: User = request.user
        self.target = target
        self.fields["reason"] = self.fields.pop("reason")  # last

    @classmethod
    def is_offered(cls, staff: User, target: Target) -> bool:
        """Whether to draw the button. The service decides whether it works."""
        return True

    def consequences(self) -> list[str]:
        """If there are any, staff must read and confirm them before it is performed."""
        return []

    def perform(self, **cleaned: Any) -> HttpResponseBase | None:
        """Raises `ValidationError` to refuse."""
        raise NotImplementedError


class ToldDeed(Deed[Target]):
    reason = ReasonField(is_shown_to_player=True)
