"""Auto play (托管), which also decides for a player whose time has run out."""

from games.mahjong.actions import DISCARD, PASS, WIN, Action
from games.mahjong.tiles import distinct
from games.mahjong.view import View


def choose(view: View) -> Action:
    """Take a win, pass anything else, and discard the tile just drawn, or else the rightmost."""
    if WIN in view.offers:
        return WIN
    if PASS in view.offers:
        return PASS
    return DISCARD[distinct(view.concealed)[-1] if view.drawn is None else view.drawn]
