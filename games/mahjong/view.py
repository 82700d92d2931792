"""What one seat may know of a hand. Bots and hints work from this and nothing else."""

from typing import NamedTuple

from games.mahjong.hand import Hand, Stage
from games.mahjong.melds import Melds, melded
from games.mahjong.offers import Offers
from games.mahjong.rules import Rules
from games.mahjong.tiles import COPIES, ONE_OF_EACH, Tile, Tiles, pack


class Public(NamedTuple):
    """What everybody can see of a player."""

    piao: int
    melds: Melds
    river: tuple[Tile, ...]
    locked: bool


class View(NamedTuple):
    rules: Rules
    seat: int
    dealer: int
    stage: Stage
    active: int
    concealed: Tiles
    drawn: Tile | None
    players: tuple[Public, ...]
    exposed: tuple[Tile, ...]
    wall: int
    offers: Offers

    @property
    def melds(self) -> Melds:
        return self.players[self.seat].melds

    def unseen(self) -> Tiles:
        """The tiles that this seat cannot see. One shown tile tells a whole concealed kong."""
        seen = self.concealed + pack(self.exposed)
        for player in self.players:
            seen += pack(player.river) + melded(player.melds)
        return COPIES * ONE_OF_EACH - seen


def view_of(hand: Hand, seat: int) -> View:
    board = hand.board
    player = board.players[seat]
    return View(
        hand.rules,
        seat,
        board.dealer,
        hand.stage,
        hand.active,
        player.concealed,
        player.drawn,
        tuple([Public(p.piao, p.melds, tuple(p.river), p.locked) for p in board.players]),
        board.exposed,
        len(board.wall),
        hand.offers.get(seat, ()),
    )
