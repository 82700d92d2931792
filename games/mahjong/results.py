"""How a hand ends, and who pays whom."""

from typing import Literal, NamedTuple, TypeAlias

from games.mahjong.board import Board
from games.mahjong.melds import Meld
from games.mahjong.tiles import Tile

Way: TypeAlias = Literal[
    "self_draw",
    "kong_flower",
    "last_tile",
    "discard",
    "robbed_kong",
    "kong_blast",
    "last_tile_blast",
]
Part: TypeAlias = Literal["kong", "base", "value", "pot", "birds", "kongs", "cap", "piao"]


class Payment(NamedTuple):
    payer: int
    receiver: int
    parts: dict[Part, int]
    """What the points add up from, for explaining them."""

    @property
    def points(self) -> int:
        return sum(self.parts.values())


class Payout(NamedTuple):
    """The payments made at one moment: for a kong, or for the win with all its winners."""

    payments: tuple[Payment, ...]
    kong: Meld | None = None


class Showdown(NamedTuple):
    """A win, before it is scored. The tiles won on are not among the concealed ones."""

    way: Way
    tiles: dict[int, tuple[Tile, ...]]
    """By winner, nearest first."""
    payer: int | None = None
    """Nobody, when the win is self-drawn."""

    def debts(self, board: Board) -> list[tuple[int, int]]:
        """Each payer with each winner."""
        if self.payer is not None:
            return [(self.payer, winner) for winner in self.tiles]
        return [(other.seat, winner) for winner in self.tiles for other in board.others(winner)]


class Worth(NamedTuple):
    """What a seat's hand counts for with one tile."""

    seat: int
    tile: Tile
    patterns: tuple[str, ...]
    value: int


class Bird(NamedTuple):
    tile: Tile
    hits: tuple[int, ...]
    """The seats that it counts for."""


class Score(NamedTuple):
    payments: tuple[Payment, ...] = ()
    birds: tuple[Bird, ...] = ()
    worths: tuple[Worth, ...] = ()
    """The hands that the payments go by, in a game with patterns."""
    shares: tuple[Payment, ...] = ()
    """For a blast: what the payer would have taken in, which makes each pot."""


class Result(NamedTuple):
    next_dealer: int
    showdown: Showdown | None = None
    """None when the hand is drawn."""
    score: Score = Score()

    @property
    def winners(self) -> list[int]:
        return sorted(self.showdown.tiles) if self.showdown else []
