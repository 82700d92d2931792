"""The actions open to a player, in their own turn and on another's tile."""

from typing import TypeAlias

from games.mahjong.actions import CHOWS, DICE_KONG, DISCARD, KONG, PASS, PUNG, WIN, Action
from games.mahjong.board import Board, Player
from games.mahjong.melds import Meld, kong_of, lay
from games.mahjong.rules import Rules
from games.mahjong.tiles import (
    COPIES,
    EVERY_TILE,
    ONE,
    Tile,
    count,
    distinct,
    fours,
    kinds,
    pack,
    picker,
)

Offers: TypeAlias = tuple[Action, ...]

WALL_FOR_KONG = 2

_discards = picker(DISCARD)
_TWO_OR_THREE = [2 * one for one in ONE]
"""The bit that shows two or three of a tile."""
_PUNGS = [Meld("pung", tile) for tile in EVERY_TILE]
_CHOWS_WITH_PARTS = [
    [(chow, Meld("chow", chow.run[0]), pack(chow.run) - ONE[tile]) for chow in CHOWS[tile]]
    for tile in EVERY_TILE
]
"""By the tile claimed: each chow, its meld, and the two tiles that must be held."""


def turn_offers(rules: Rules, board: Board, player: Player, *, after_claim: bool) -> Offers:
    concealed = player.concealed
    if player.locked and player.drawn is not None:
        offers: Offers = (DISCARD[player.drawn],)
    else:
        offers = _discards(kinds(concealed))
    for kong in _kongs_in_hand(player):
        if rules.may_kong_in_turn(player, kong, after_claim=after_claim):
            offers += _kong_offers(rules, board, player, kong)
    if not after_claim and rules.completes(concealed, player.melds):
        offers += (WIN,)
    return offers


def meld_offers(
    rules: Rules, board: Board, others: list[Player], tile: Tile
) -> list[tuple[int, Action]]:
    """Each meld that `others` may make of a tile, with its seat. Only the nearest may chow."""
    found: list[tuple[int, Action]] = []
    for player in others:
        if player.concealed & _TWO_OR_THREE[tile]:
            if count(player.concealed, tile) == COPIES - 1:
                kongs = _kong_offers(rules, board, player, Meld("fed_kong", tile))
                found += [(player.seat, kong) for kong in kongs]
            if not player.locked and rules.may_meld(player, _PUNGS[tile]):
                found.append((player.seat, PUNG[tile]))
    if not (player := others[0]).locked:
        present = kinds(player.concealed)
        for chow, meld, rest in _CHOWS_WITH_PARTS[tile]:
            if present & rest == rest and rules.may_meld(player, meld):
                found.append((player.seat, chow))
    return found


def by_seat(claims: list[tuple[int, Action]], players: list[Player]) -> dict[int, Offers]:
    """In the order of `players`. Whoever may claim may also pass."""
    grouped: dict[int, Offers] = {}
    for seat, claim in claims:
        grouped[seat] = (*grouped.get(seat, ()), claim)
    return {p.seat: (*grouped[p.seat], PASS) for p in players if p.seat in grouped}


def own_kong(player: Player, tile: Tile) -> Meld:
    return kong_of(tile, player.melds)


def _kongs_in_hand(player: Player) -> list[Meld]:
    kongs = []
    if all_four := fours(player.concealed):
        kongs = [Meld("concealed_kong", tile) for tile in distinct(all_four)]
    for kind, tile in player.melds:
        if kind == "pung" and count(player.concealed, tile):
            kongs.append(Meld("added_kong", tile))
    return kongs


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
