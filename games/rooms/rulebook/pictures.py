"""Tiles and hands, as the templates draw them."""

from collections.abc import Iterable
from typing import NamedTuple

from games.mahjong.melds import Meld, MeldKind, Melds
from games.mahjong.tiles import NAMES, Tile, Tiles, unpack
from games.rooms import words


class Face(NamedTuple):
    symbol: str
    name: str


class MeldPicture(NamedTuple):
    kind: MeldKind
    is_kong: bool
    faces: list[Face]


class HandPicture(NamedTuple):
    melds: list[MeldPicture]
    concealed: list[Face]
    won_on: list[Face]


def face(tile: Tile) -> Face:
    return Face(NAMES[tile], words.tile_name(tile))


def faces(tiles: Iterable[Tile]) -> list[Face]:
    return list(map(face, tiles))


def meld_picture(meld: Meld) -> MeldPicture:
    return MeldPicture(meld.kind, meld.is_kong, faces(meld.tiles))


def hand_picture(concealed: Tiles, melds: Melds, won_on: Iterable[Tile]) -> HandPicture:
    return HandPicture(list(map(meld_picture, melds)), faces(unpack(concealed)), faces(won_on))
