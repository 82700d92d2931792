"""Rooms, grants and titles, with the checks that keep every player able to play."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext_lazy as _

from accounts.wallets.grants import LARGEST_ADJUSTMENT
from accounts.wallets.models import Policy, Title
from games.moderation.admin.base import SettingsAdmin, SettingsForm, SingletonAdmin, deletion
from games.rooms.catalogue import GAMES
from games.rooms.models import BotLevel, MultiplierStep, Room

_RANGES = {
    "bot_wait_seconds": (0, 600),
    "claim_seconds": (3, 600),
    "daily_cap": (1, LARGEST_ADJUSTMENT),
    "min_gold": (1, LARGEST_ADJUSTMENT),
    "multiplier": (1, 10**9),
    "relief_grant": (1, LARGEST_ADJUSTMENT),
    "reliefs_a_day": (0, 100),
    "step_down_seconds": (0, 600),
    "turn_seconds": (3, 600),
}


class BoundedForm(forms.ModelForm):  # type: ignore[type-arg]
    """The columns hold numbers that would overflow a balance, or that nobody could play by."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            if isinstance(field, forms.IntegerField):
                least, most = _RANGES.get(name, (0, LARGEST_ADJUSTMENT))
                field.validators = [MinValueValidator(least), MaxValueValidator(most)]
                field.widget.attrs.update(min=least, max=most)


def check_coverage(rooms: Iterable[Room], policy: Policy) -> None:
    """Every balance must have a room of each game, unless it is low enough for relief."""
    covered_below: dict[str, float] = dict.fromkeys(GAMES, policy.relief_under)
    for room in sorted(rooms, key=lambda room: room.min_gold):
        if room.min_gold <= covered_below[room.variant]:
            reach = float("inf") if room.max_gold is None else room.max_gold + 1
            covered_below[room.variant] = max(covered_below[room.variant], reach)
    for variant, gold in covered_below.items():
        if gold != float("inf"):
            message = _(
                "A player with %(gold)s gold would have no room in %(game)s, and no relief."
            )
            raise ValidationError(
                message, params={"gold": f"{gold:,}", "game": GAMES[variant].name}
            )


class RoomForm(BoundedForm, SettingsForm):
    bot = forms.ChoiceField(
        label=_("Bots fill tables"),
        required=False,
        choices=[("", _("off")), *BotLevel.choices],
    )

    def clean(self) -> None:
        if self.errors:
            return
        least, most, fee = (self.cleaned_data[name] for name in ("min_gold", "max_gold", "fee"))
        if most is not None and most < least:
            raise ValidationError({"max_gold": _("This is less than the least gold to enter.")})
        if fee >= least:
            raise ValidationError({"fee": _("The fee must leave the poorest player a stake.")})
        edited = Room(variant=self.instance.variant, min_gold=least, max_gold=most)
        others = [room for room in _locked_rooms() if room != self.instance]
        check_coverage([edited, *others], Policy.current())


def _locked_rooms() -> list[Room]:
    """Two edits at once could each be sound, and together leave a gap."""
    return list(Room.objects.select_for_update().order_by("pk"))


class StepsFormSet(forms.BaseInlineFormSet):  # type: ignore[type-arg]
    def clean(self) -> None:
        super().clean()
        if any(self.errors):
            return
        kept = [form.cleaned_data for form in self if form not in self.deleted_forms]
        steps = sorted((step["from_gold"], step["multiplier"]) for step in kept if step)
        if not steps or steps[0][0] > self.instance.min_gold:
            raise ValidationError(_("One step must start at or below the least gold to enter."))
        if any(lower >= higher for (_from, lower), (_to, higher) in pairwise(steps)):
            raise ValidationError(_("Each step must have a higher multiplier than the one before."))
        if (most := self.instance.max_gold) is not None and steps[-1][0] > most:
            raise ValidationError(_("The last step starts above the most gold to enter."))


class StepsInline(admin.StackedInline):  # type: ignore[type-arg]
    model = MultiplierStep
    form = BoundedForm
    formset = StepsFormSet
    extra = 0
    verbose_name = _("multiplier step")
    verbose_name_plural = _("multiplier steps")


@admin.register(Room)
class RoomAdmin(SettingsAdmin):
    form = RoomForm
    inlines = [StepsInline]
    exclude = ["variant", "tier"]
    list_display = ["name", "min_gold", "max_gold", "fee", "multipliers"]
    ordering = ["-variant", "tier"]

    @admin.display(description=_("room"))
    def name(self, room: Room) -> str:
        return str(room)

    @admin.display(description=_("multiplier"))
    def multipliers(self, room: Room) -> str:
        return " / ".join(f"{multiplier:,}" for multiplier in room.multipliers)


class PolicyForm(BoundedForm, SettingsForm):
    def clean(self) -> None:
        if self.errors:
            return
        policy = Policy(
            **{key: value for key, value in self.cleaned_data.items() if key != "reason"}
        )
        if policy.check_in_ceiling < policy.check_in_grant:
            raise ValidationError({"check_in_ceiling": _("This is less than the first day’s.")})
        check_coverage(_locked_rooms(), policy)


@admin.register(Policy)
class PolicyAdmin(SingletonAdmin):
    form = PolicyForm


class TitleForm(BoundedForm, SettingsForm):
    pass


@admin.register(Title)
class TitleAdmin(SettingsAdmin):
    form = TitleForm
    views = ["changelist", "add", "change"]
    deeds = [deletion("wallets.delete_title")]
    list_display = ["chinese", "english", "from_gold"]
