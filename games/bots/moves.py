"""What a claim or a kong would make of a seat's own hand."""

from games.mahjong.actions import Action
from games.mahjong.melds import Meld, Melds, kong_of, lay
from games.mahjong.tiles import ONE, Tiles
from games.mahjong.view import View


def meld_of(view: View, action: Action) -> Meld:
    if view.stage == "turn":
        return kong_of(action.tile, view.melds)
    if action.verb == "chow":
        return Meld("chow", action.run[0])
    return Meld("pung" if action.verb == "pung" else "fed_kong", action.tile)


def after_melding(view: View, action: Action) -> tuple[Tiles, Melds]:
    """Before the discard or the replacement tile that follows."""
    claimed = 0 if view.stage == "turn" else ONE[action.tile]
    return lay(meld_of(view, action), view.concealed + claimed, view.melds)
