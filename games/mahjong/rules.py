"""The points on which the games differ. A game is a subclass whose fields are its options."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from typing import ClassVar, TypeAlias, get_args

from games.mahjong.board import Board, Player
from games.mahjong.distance import distance
from games.mahjong.events import Objection
from games.mahjong.melds import Meld, Melds, melded
from games.mahjong.results import Score, Showdown, Way
from games.mahjong.shapes import seven_pairs_waits, standard_waits
from games.mahjong.tiles import ONE, Tile, Tiles, fours, in_order

Option: TypeAlias = bool | int | str

PIAO_PICKS = (0, 1, 2, 3)


@dataclass(frozen=True, kw_only=True)
class Rules(ABC):
    id: ClassVar[str]
    table_sizes: ClassVar[tuple[int, ...]] = (4,)
    first_dealer: ClassVar[int | None] = None
    """None means by lot."""
    wall_for_dice_kong: ClassVar[int | None] = None
    """The fewest tiles in the wall that allow one; None in a game without dice kongs."""
    melds_on_turned_up_tiles: ClassVar[bool] = False

    birds: int
    piao: bool

    @classmethod
    def choices(cls) -> dict[str, tuple[Option, ...]]:
        """Each option, with the values that it may take."""
        return {option.name: get_args(option.type) or (False, True) for option in fields(cls)}

    @property
    @abstractmethod
    def seven_pairs_win(self) -> bool: ...

    @abstractmethod
    def completes(self, concealed: Tiles, melds: Melds) -> bool:
        """Whether this hand would win if its last tile were self-drawn."""

    @abstractmethod
    def objection(
        self, board: Board, player: Player, tile: Tile, way: Way, payer: int
    ) -> Objection | None:
        """What, if anything, bars a win on another's tile that completes the hand."""

    @abstractmethod
    def may_meld(self, player: Player, meld: Meld) -> bool:
        """Whether a player who has the tiles for a meld may make it."""

    @abstractmethod
    def may_kong_in_turn(self, player: Player, kong: Meld, *, after_claim: bool) -> bool:
        """Whether now is a time for this added or concealed kong."""

    @abstractmethod
    def may_take_last_tile(self, player: Player) -> bool: ...

    @abstractmethod
    def score(self, board: Board, showdown: Showdown) -> Score:
        """The payments for a win, one for each payer and winner, before piao."""

    def self_drawn_value(self, concealed: Tiles, melds: Melds) -> int | None:
        """What a complete hand is worth, in a game where hands differ."""
        return None

    def possible_waits(self, concealed: Tiles) -> Tiles:
        """One of each tile that is worth trying with `completes`."""
        return standard_waits(concealed) | seven_pairs_waits(concealed)

    def may_be_made_ready(self, concealed: Tiles) -> bool:
        """For a hand in its turn: False only if no discard leaves any `possible_waits`."""
        return distance(concealed, seven_pairs=True) <= 0

    def waits(self, concealed: Tiles, melds: Melds) -> list[Tile]:
        if not (possible := self.possible_waits(concealed)):
            return []
        left = in_order(possible & ~fours(concealed + melded(melds)))
        return [tile for tile in left if self.completes(concealed + ONE[tile], melds)]
