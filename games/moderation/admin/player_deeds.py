"""The buttons on a player's page."""

from datetime import timedelta
from typing import Any, ClassVar
from uuid import uuid4

from django import forms
from django.contrib import admin
from django.http import HttpResponseBase
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from accounts.nicknames import NicknameField
from accounts.sanctions.models import Sanction
from accounts.wallets.grants import LARGEST_ADJUSTMENT
from games.moderation import roles, sanctioning, second_factor, treasury
from games.moderation.admin.deeds import Deed, ToldDeed

_HOURS = {
    1: _("an hour"),
    24: _("a day"),
    3 * 24: _("three days"),
    7 * 24: _("a week"),
    30 * 24: _("30 days"),
    365 * 24: _("a year"),
}


class DurationField(forms.TypedChoiceField):
    def __init__(self, *, initial: int, may_be_endless: bool = True) -> None:
        super().__init__(
            label=_("For how long"),
            choices=[*_HOURS.items(), *([(0, _("until lifted"))] if may_be_endless else [])],
            coerce=lambda hours: timedelta(hours=int(hours)) or None,
            initial=initial,
        )


class Impose(ToldDeed[User]):
    kind: ClassVar[Sanction.Kind]
    permission = "sanctions.add_sanction"

    @classmethod
    def is_offered(cls, staff: User, target: User) -> bool:
        return sanctioning.may_sanction(staff, target)

    def perform(self, **cleaned: Any) -> None:
        sanctioning.impose(self.staff, self.target, self.kind, **cleaned)


class Warn(Impose):
    name, label, kind = "warn", pgettext_lazy("deed", "Warn"), Sanction.Kind.WARNING
    explanation = _("The player sees it at the table, and on every page until they have read it.")


class Mute(Impose):
    name, label, kind = "mute", pgettext_lazy("deed", "Mute"), Sanction.Kind.MUTE
    explanation = _("The player can play, but not chat.")
    lasts = DurationField(initial=24)


class Rename(Impose):
    name, label, kind = "rename", pgettext_lazy("deed", "Rename"), Sanction.Kind.RENAME
    explanation = _("The player cannot change the new nickname while this lasts.")
    nickname = NicknameField(required=False, help_text=_("Leave it empty for a random one."))
    lasts = DurationField(initial=7 * 24)


class Suspend(Impose):
    name, label, kind = "suspend", pgettext_lazy("deed", "Suspend"), Sanction.Kind.SUSPENSION
    explanation = _("The player is shut out at once. Auto play finishes their hand.")
    is_grave = True
    lasts = DurationField(initial=24, may_be_endless=False)


class Ban(Impose):
    name, label, kind = "ban", pgettext_lazy("deed", "Ban"), Sanction.Kind.BAN
    explanation = _("As a suspension, but until it is lifted, and the player is no longer ranked.")
    is_grave = True


SANCTIONS = (Warn, Mute, Rename, Suspend, Ban)


class Adjust(ToldDeed[User]):
    name, label, permission = "adjust", _("Adjust gold"), "moderation.add_ledgerentry"

    sign = forms.TypedChoiceField(
        label=_("Give or take"), choices={1: _("Give"), -1: _("Take")}, coerce=int
    )
    amount = forms.IntegerField(label=_("Gold"), min_value=1, max_value=LARGEST_ADJUSTMENT)
    key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)

    @classmethod
    def is_offered(cls, staff: User, target: User) -> bool:
        return staff != target

    def consequences(self) -> list[str]:
        change, balance = self._change(), self.target.wallet.balance
        return [f"{self.target}: {balance:,} → {balance + change:,} ({change:+,})"]

    def perform(self, **cleaned: Any) -> None:
        treasury.adjust(self.staff, self.target, self._change(), cleaned["key"], cleaned["reason"])

    def _change(self) -> int:
        return int(self.cleaned_data["sign"] * self.cleaned_data["amount"])


class IssueResetLink(Deed[User]):
    name, label = "reset-link", _("Issue a password reset link")
    permission = "accounts.issue_reset_link"

    @classmethod
    def is_offered(cls, staff: User, target: User) -> bool:
        return staff.may_manage(target) and target.is_active and not target.is_guest

    def perform(self, **cleaned: Any) -> HttpResponseBase:
        link = roles.issue_reset_link(self.staff, self.target, cleaned["reason"])
        context = {"title": _("Password reset link"), "player": self.target, "link": link}
        frame = admin.site.each_context(self.request)
        return TemplateResponse(self.request, "accounts/reset_link.html", frame | context)


class SetRoles(Deed[User]):
    name, label, permission = "roles", _("Set roles"), "auth.change_group"
    explanation = _("Moderators handle people, operators rooms and gold, and owners everything.")

    chosen = forms.MultipleChoiceField(
        label=_("Roles"), choices=roles.NAMES, widget=forms.CheckboxSelectMultiple, required=False
    )

    def __init__(self, data: Any, request: Any, target: User) -> None:
        super().__init__(data, request, target)
        self.initial["chosen"] = roles.roles_of(target)

    @classmethod
    def is_offered(cls, staff: User, target: User) -> bool:
        return staff != target and target.is_active and not target.is_guest

    def perform(self, **cleaned: Any) -> None:
        roles.set_roles(self.staff, self.target, cleaned["chosen"], cleaned["reason"])


class RemoveSecondFactor(Deed[User]):
    name, label, permission = "factor-off", _("Turn off the second factor"), "accounts.view_user"

    @classmethod
    def is_offered(cls, staff: User, target: User) -> bool:
        return (staff.is_superuser or staff == target) and second_factor.is_on(target)

    def perform(self, **cleaned: Any) -> None:
        second_factor.turn_off(self.staff, self.target, cleaned["reason"])
