"""The bots, by the name that rooms and seats store."""

from collections.abc import Callable
from typing import TypeAlias

from games.bots import easy, normal, strong
from games.mahjong.actions import Action
from games.mahjong.view import View

Bot: TypeAlias = Callable[[View], Action]

LEVELS: dict[str, Bot] = {
    "easy": easy.choose,
    "normal": normal.choose,
    "strong": strong.choose,
}
