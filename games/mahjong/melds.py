"""Sets laid on the table."""

from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from games.mahjong.tiles import ONE, Tile, Tiles, pack

MeldKind: TypeAlias = Literal["chow", "pung", "fed_kong", "added_kong", "concealed_kong"]


class Meld(NamedTuple):
    kind: MeldKind
    tile: Tile
    """For a chow, the lowest of the run."""

    @property
    def is_kong(self) -> bool:
        return self.kind.endswith("kong")

    @property
    def tiles(self) -> tuple[Tile, ...]:
        if self.kind == "chow":
            return self.tile, self.tile + 1, self.tile + 2
        return (self.tile,) * (4 if self.is_kong else 3)


Melds: TypeAlias = tuple[Meld, ...]


@cache
def _packed(meld: Meld) -> Tiles:
    return pack(meld.tiles)


def melded(melds: Melds) -> Tiles:
    return sum(map(_packed, melds)) if melds else 0


def kong_of(tile: Tile, melds: Melds) -> Meld:
    """The kong that a player with these melds makes of `tile` in their own turn."""
    return Meld("added_kong" if Meld("pung", tile) in melds else "concealed_kong", tile)


def lay(meld: Meld, concealed: Tiles, melds: Melds) -> tuple[Tiles, Melds]:
    """A hand after `meld` is laid from `concealed`, which includes any claimed tile."""
    if meld.kind == "added_kong":
        pung = Meld("pung", meld.tile)
        return concealed - ONE[meld.tile], tuple(meld if old == pung else old for old in melds)
    return concealed - _packed(meld), (*melds, meld)
