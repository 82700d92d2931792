"""转转麻将: no chow, any complete hand wins, and points add."""

from dataclasses import dataclass
from typing import Literal

from games.mahjong.board import Board, Player
from games.mahjong.events import Objection
from games.mahjong.melds import Meld, Melds
from games.mahjong.results import Bird, Payment, Score, Showdown, Way
from games.mahjong.rules import Rules
from games.mahjong.shapes import is_seven_pairs, is_standard
from games.mahjong.tiles import Tile, Tiles, rank_of

BIRD_RANKS = (1, 5, 9)


@dataclass(frozen=True, kw_only=True)
class Zhuanzhuan(Rules):
    id = "zhuanzhuan"

    birds: Literal[0, 2, 4, 6] = 6
    piao: bool = True
    seven_pairs: bool = False

    @property
    def seven_pairs_win(self) -> bool:
        return self.seven_pairs

    def completes(self, concealed: Tiles, melds: Melds) -> bool:
        return is_standard(concealed) or (self.seven_pairs and is_seven_pairs(concealed))

    def objection(
        self, board: Board, player: Player, tile: Tile, way: Way, payer: int
    ) -> Objection | None:
        passed = [_base(board, player.seat, win.payer) for win in player.passed_wins]
        return "passed_win" if _base(board, player.seat, payer) <= max(passed, default=0) else None

    def may_meld(self, player: Player, meld: Meld) -> bool:
        return meld.kind != "chow"

    def may_kong_in_turn(self, player: Player, kong: Meld, *, after_claim: bool) -> bool:
        return kong.kind == "concealed_kong" or kong.tile == player.drawn

    def may_take_last_tile(self, player: Player) -> bool:
        return True

    def score(self, board: Board, showdown: Showdown) -> Score:
        winners = tuple(showdown.tiles)
        birds = tuple(
            Bird(tile, winners if rank_of(tile) in BIRD_RANKS else ())
            for tile in board.wall.tiles[: self.birds]
        )
        payments = tuple(
            Payment(
                payer,
                winner,
                {
                    "base": _base(board, winner, payer),
                    "birds": sum(winner in bird.hits for bird in birds),
                    "kongs": sum(meld.is_kong for meld in board.players[winner].melds),
                },
            )
            for payer, winner in showdown.debts(board)
        )
        return Score(payments, birds)


def _base(board: Board, winner: int, payer: int) -> int:
    return 2 if board.dealer in {winner, payer} else 1
