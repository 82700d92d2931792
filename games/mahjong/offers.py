"""The actions open to a player, in their own turn and on another's tile."""

from functools import cache
from typing import TypeAlias

from games.mahjong.actions import CHOWS, DICE_KONG, DISCARD, KONG, PUNG, WIN, Action
from games.mahjong.board import Board, Player
from games.mahjong.melds import Meld, kong_of, lay
from games.mahjong.rules import Rules
from games.mahjong.tiles import ONE, RANKS, Tile, Tiles, by_suit, count, distinct, fours, kinds

Offers: TypeAlias = tuple[Action, ...]

WALL_FOR_KONG = 2
HELD_FOR_PUNG = 2


def turn_offers(rules: Rules, board: Board, player: Player, *, after_claim: bool) -> Offers:
    concealed = player.concealed
    if player.locked and player.drawn is not None:
        offers: Offers = (DISCARD[player.drawn],)
    else:
        first, second, third = by_suit(kinds(concealed))
        offers = _discards(0, first) + _discards(1, second) + _discards(2, third)
    for kong in _kongs_in_hand(player):
        if rules.may_kong_in_turn(player, kong, after_claim=after_claim):
            offers += _kong_offers(rules, board, player, kong)
    if not after_claim and rules.completes(concealed, player.melds):
        offers += (WIN,)
    return offers


def meld_offers(rules: Rules, board: Board, player: Player, tile: Tile, giver: int) -> Offers:
    offers: Offers = ()
    held = count(player.concealed, tile)
    if held > HELD_FOR_PUNG:
        offers += _kong_offers(rules, board, player, Meld("fed_kong", tile))
    if player.locked:
        return offers
    if held >= HELD_FOR_PUNG and rules.may_meld(player, Meld("pung", tile)):
        offers += (PUNG[tile],)
    if player.seat == (giver + 1) % len(board.players):
        with_tile = player.concealed + ONE[tile]
        for chow in CHOWS[tile]:
            low, middle, high = chow.run
            has_run = count(with_tile, low) and count(with_tile, middle) and count(with_tile, high)
            if has_run and rules.may_meld(player, Meld("chow", low)):
                offers += (chow,)
    return offers


def own_kong(player: Player, tile: Tile) -> Meld:
    return kong_of(tile, player.melds)


@cache
def _discards(suit: int, tiles: Tiles) -> Offers:
    return tuple(DISCARD[suit * RANKS + rank] for rank in distinct(tiles))


def _kongs_in_hand(player: Player) -> list[Meld]:
    tiles = distinct(fours(player.concealed))
    tiles += [
        tile for kind, tile in player.melds if kind == "pung" and count(player.concealed, tile)
    ]
    return [own_kong(player, tile) for tile in tiles]


def _kong_offers(rules: Rules, board: Board, player: Player, kong: Meld) -> Offers:
    if len(board.wall) < WALL_FOR_KONG or not rules.may_meld(player, kong):
        return ()
    if rules.wall_for_dice_kong is None:
        return (KONG[kong.tile],)
    claimed = ONE[kong.tile] if kong.kind == "fed_kong" else 0
    waits = rules.waits(*lay(kong, player.concealed + claimed, player.melds))
    if player.locked:
        if not claimed and kong.tile != player.drawn:
            return ()
        locked_hand = player.concealed + claimed - ONE[kong.tile]
        before = [wait for wait in rules.waits(locked_hand, player.melds) if wait != kong.tile]
        if not waits or waits != before:
            return ()
    if waits and len(board.wall) >= rules.wall_for_dice_kong:
        return KONG[kong.tile], DICE_KONG[kong.tile]
    return (KONG[kong.tile],)
