"""湘阴推倒胡: Hunan's game for two to four, with freer kongs."""

from dataclasses import dataclass

from games.mahjong.board import Player
from games.mahjong.melds import Meld
from games.mahjong.variants.hunan import Hunan


@dataclass(frozen=True, kw_only=True)
class Xiangyin(Hunan):
    id = "xiangyin"
    table_sizes = (2, 3, 4)
    wall_for_dice_kong = 2
    melds_on_turned_up_tiles = True

    all_258_self_draw_only: bool = False

    def may_kong_in_turn(self, player: Player, kong: Meld, *, after_claim: bool) -> bool:
        return True
