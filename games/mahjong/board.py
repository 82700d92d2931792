"""Where every tile is."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from games.mahjong.melds import Melds
from games.mahjong.tiles import Tile, Tiles
from games.mahjong.wall import Roll, Wall


class Deal(NamedTuple):
    """All that chance decides in a hand."""

    dealer: int
    hands: Sequence[Sequence[Tile]]
    wall: Sequence[Tile]
    dice: Sequence[Roll] = ()
    """For the dice kongs, in order."""


class PassedWin(NamedTuple):
    tile: Tile
    payer: int


@dataclass(slots=True)
class Player:
    seat: int
    piao: int
    concealed: Tiles
    drawn: Tile | None = None
    """The tile just drawn, if any. It is among the concealed ones."""
    melds: Melds = ()
    river: list[Tile] = field(default_factory=list)
    locked: bool = False
    passed_wins: tuple[PassedWin, ...] = ()


@dataclass(slots=True)
class Board:
    dealer: int
    players: list[Player]
    wall: Wall
    exposed: tuple[Tile, ...] = ()
    """Face up and nobody's yet: open to claims, or won on."""

    def others(self, seat: int) -> list[Player]:
        """The other players, nearest first."""
        return self.players[seat + 1 :] + self.players[:seat]
