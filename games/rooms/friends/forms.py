import re
import unicodedata
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.nicknames import NicknameField
from games.mahjong.rules import Option
from games.mahjong.variants import VARIANTS, rules_for
from games.rooms.catalogue import OPTIONS, value_text
from games.rooms.friends.models import FriendRoom
from games.rooms.models import BotLevel

HAND_COUNTS = (1, 4, 8, 16)
TIMERS = (15, 60, 120)
DEFAULT_TERMS: dict[str, Any] = {"size": 4, "hands": 8, "timer": 60, "allows_watching": False}
LAST_LEVEL = "bot_level"
"""The session's key for the level of bots that was chosen last."""


def _one_of(label: Any, texts: dict[Any, Any]) -> forms.Field:
    by_text = {str(value): value for value in texts}
    return forms.TypedChoiceField(
        label=label,
        choices=[(str(value), text) for value, text in texts.items()],
        coerce=by_text.__getitem__,
        widget=forms.RadioSelect,
    )


class TermsForm(forms.Form):
    """A room's terms. The game's own options come from its rules."""

    def __init__(self, variant: str, last: FriendRoom | None, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.variant = variant
        game = VARIANTS[variant]
        if len(game.table_sizes) > 1:
            self.fields["size"] = _one_of(_("Players"), {size: size for size in game.table_sizes})
        self.fields["hands"] = _one_of(_("Hands"), {hands: hands for hands in HAND_COUNTS})
        for name, option in OPTIONS.items():
            if values := game.choices().get(name):
                texts = {value: value_text(name, value) for value in values}
                self.fields[name] = _one_of(option.label, texts)
        timers = {seconds: _("%d s") % seconds for seconds in TIMERS}
        self.fields["timer"] = _one_of(_("Timer"), {0: _("no timer"), **timers})
        watching = {False: _("not allowed"), True: _("allowed")}
        self.fields["allows_watching"] = _one_of(_("Watching"), watching)
        self.initial = {name: str(value) for name, value in _choices_in(variant, last).items()}

    def terms(self) -> dict[str, Any]:
        chosen, game = dict(self.cleaned_data), VARIANTS[self.variant]
        options = {name: chosen.pop(name) for name in game.choices()}
        return {"variant": self.variant, "options": options, "size": max(game.table_sizes)} | (
            chosen | {"timer": chosen["timer"] or None}
        )


def _choices_in(variant: str, last: FriendRoom | None) -> dict[str, Option | None]:
    if last is None:
        return DEFAULT_TERMS | asdict(rules_for(variant, {}))
    return {
        "size": last.table.size,
        "hands": last.hands,
        "timer": last.timer or 0,
        "allows_watching": last.allows_watching,
        **asdict(last.rules),
    }


class NameForm(forms.Form):
    nickname = NicknameField(label=_("Your name"), required=False)


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Room code"),
        max_length=200,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off", "autofocus": True}),
    )

    def clean_code(self) -> str:
        """Six digits, however spaced and from whatever keyboard, or a pasted invitation."""
        text = unicodedata.normalize("NFKC", self.cleaned_data["code"])
        link = re.search(r"/r/([0-9]+)", text)
        code = link[1] if link else re.sub(r"[^0-9]", "", text)
        if len(code) != 6:
            raise forms.ValidationError(_("A room code is six digits."))
        return code


class LevelForm(forms.Form):
    level = forms.TypedChoiceField(
        choices=BotLevel.choices,
        required=False,
        empty_value=BotLevel.NORMAL.value,
        widget=forms.Select({"class": "button small level", "aria-label": _("Level of bots")}),
    )


class ButtonForm(LevelForm):
    """What a button in a room may carry."""

    target = forms.IntegerField(min_value=0, max_value=2**31, required=False)
    yes = forms.BooleanField(required=False)
