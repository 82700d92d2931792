"""How the games are presented to players."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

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


def game_choices() -> dict[str, "StrOrPromise"]:
    return {variant: game.name for variant, game in GAMES.items()}
