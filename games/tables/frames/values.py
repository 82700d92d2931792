"""How the engine's and the clock's values are written in a view."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from games.mahjong.melds import Meld
from games.mahjong.tiles import NAMES, Tile

Json: TypeAlias = dict[str, Any]


def milliseconds(seconds: float | None) -> int | None:
    return None if seconds is None else round(seconds * 1000)


def names(tiles: Iterable[Tile]) -> list[str]:
    return [NAMES[tile] for tile in tiles]


def meld_view(meld: Meld) -> Json:
    return {"kind": meld.kind, "tiles": names(meld.tiles)}
