"""How the games are presented to players."""

from dataclasses import asdict
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.mahjong.rules import Option, Rules

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Game(NamedTuple):
    name: "StrOrPromise"
    motto: "StrOrPromise"


GAMES = {
    "zhuanzhuan": Game(_("Zhuanzhuan"), _("No chow, any hand wins, fast")),
    "hunan": Game(_("Hunan Tuidaohu"), _("Big hands double, kongs roll dice")),
    "xiangyin": Game(_("Xiangyin Tuidaohu"), _("Kong tiles can be claimed too")),
}
DEFAULT_GAME = "zhuanzhuan"
BOT_NAMES = (_("Xiaoman"), _("Guyu"), _("Bailu"), _("Lidong"))
"""By seat."""


class OptionText(NamedTuple):
    label: "StrOrPromise"
    values: dict[Option, "StrOrPromise"]
    """A value that is not here is a number, shown as it is."""


_SWITCH: dict[Option, "StrOrPromise"] = {True: _("on"), False: _("off")}
OPTIONS = {
    "birds": OptionText(_("Birds"), {0: _("none")}),
    "birds_from": OptionText(
        _("Birds count from"), {"winner": _("the winner"), "dealer": _("the dealer")}
    ),
    "piao": OptionText(_("Piao"), _SWITCH),
    "seven_pairs": OptionText(_("Seven pairs"), _SWITCH),
    "chow": OptionText(
        _("Chow"), {"pure_suit": _("pure suit only"), "any": _("any"), "none": _("no chow")}
    ),
    "all_258_self_draw_only": OptionText(_("All 2-5-8 must be self-drawn"), _SWITCH),
    "cap": OptionText(_("Cap"), {0: _("no cap")}),
}


def value_text(option: str, value: Option) -> str:
    return str(OPTIONS[option].values.get(value, value))


def option_texts(rules: Rules) -> list[tuple[str, str]]:
    """The options in force, as labels and values."""
    chosen = asdict(rules)
    return [
        (str(text.label), value_text(name, chosen[name]))
        for name, text in OPTIONS.items()
        if name in chosen
    ]


def game_choices() -> dict[str, "StrOrPromise"]:
    return {variant: game.name for variant, game in GAMES.items()}
