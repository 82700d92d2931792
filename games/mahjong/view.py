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
        on_table = sum(pack(player.river) + melded(player.melds) for player in self.players)
        return COPIES * ONE_OF_EACH - on_table - pack(self.exposed) - self.concealed


def view_of(hand: Hand, seat: int) -> View:
    board = hand.board
    return View(
        rules=hand.rules,
        seat=seat,
        dealer=board.dealer,
        stage=hand.stage,
        active=hand.active,
        concealed=board.players[seat].concealed,
        drawn=board.players[seat].drawn,
        players=tuple(Public(p.piao, p.melds, tuple(p.river), p.locked) for p in board.players),
        exposed=board.exposed,
        wall=len(board.wall),
        offers=hand.offers.get(seat, ()),
    )
