from games.mahjong.actions import parse_action
from games.mahjong.board import Deal
from games.mahjong.hand import Hand
from games.mahjong.tiles import parse_tiles, unpack
from games.mahjong.variants import rules_for
from games.mahjong.view import view_of

WALL = "9m9s1p9p8p"


def in_turn(tiles, *, seen="", variant="zhuanzhuan"):
    """The dealer's first view, with `seen` among the discards."""
    hands = [parse_tiles(tiles), [], [], []]
    hand = Hand(rules_for(variant, {}), Deal(0, hands, parse_tiles(WALL)))
    hand.board.players[1].river += parse_tiles(seen)
    return view_of(hand, 0)


def on_discard(tiles, discard, *, variant="zhuanzhuan"):
    hands = [parse_tiles(discard), parse_tiles(tiles), [], []]
    hand = Hand(rules_for(variant, {}), Deal(0, hands, parse_tiles(WALL)))
    hand.act(0, parse_action(f"discard {discard}"))
    assert hand.stage == "discard"
    return view_of(hand, 1)


def at_last_tile(tiles, *, variant, gone=""):
    """Seat 1's view, with all but 39 of the tiles that it does not hold on the table."""
    hands = [parse_tiles("9p"), parse_tiles(tiles), [], []]
    hand = Hand(rules_for(variant, {}), Deal(0, hands, parse_tiles("9s")))
    hand.act(0, parse_action("discard 9p"))
    waits, gone = hand.rules.waits(hand.board.players[1].concealed, ()), parse_tiles(gone)
    others = [tile for tile in unpack(view_of(hand, 1).unseen()) if tile not in waits]
    hand.board.players[2].river += (gone + others)[:55]
    assert hand.stage == "last_tile"
    return view_of(hand, 1)
