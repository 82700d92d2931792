"""The bots, by the name that rooms and seats store."""

from collections.abc import Callable

from games.bots import easy, normal
from games.mahjong.actions import Action
from games.mahjong.view import View

LEVELS: dict[str, Callable[[View], Action]] = {
    "easy": easy.choose,
    "normal": normal.choose,
    "strong": normal.choose,
}
