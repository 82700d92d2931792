"""A hand for each pattern, with the value that the engine gives it."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.mahjong.melds import Meld, MeldKind, Melds
from games.mahjong.tiles import pack, parse_tiles
from games.mahjong.variants.patterns import Pattern, patterns_in, value_of
from games.rooms import words
from games.rooms.rulebook.pictures import HandPicture, hand_picture

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_PATTERNS_IN_LADDER = 4


class Specimen(NamedTuple):
    name: "StrOrPromise"
    meaning: "StrOrPromise"
    tiles: str
    """The concealed tiles, with the one won on last."""
    melds: Melds = ()
    way: Pattern | None = None
    """A pattern that lies in how the hand was won."""

    @property
    def patterns(self) -> list[Pattern]:
        held = patterns_in(pack(parse_tiles(self.tiles)), self.melds)
        return [*held, self.way] if self.way else held

    @property
    def value(self) -> int:
        return value_of(self.patterns)

    @property
    def picture(self) -> HandPicture:
        *concealed, won_on = parse_tiles(self.tiles)
        return hand_picture(pack(concealed), self.melds, [won_on])


def _melds(kind: MeldKind, tiles: str) -> Melds:
    return tuple(Meld(kind, tile) for tile in parse_tiles(tiles))


PLAIN_HAND = hand_picture(pack(parse_tiles("234567m999s1134p")), (), parse_tiles("5p"))
SPECIMENS = (
    Specimen(
        words.PATTERNS["all_pungs"],
        _("Four pungs or kongs, and a pair."),
        "333m666s99444p",
        _melds("pung", "1s"),
    ),
    Specimen(
        words.PATTERNS["all_melded"],
        _("All four pungs or kongs are on the table. All pungs counts as well."),
        "66p",
        _melds("pung", "37m4s") + _melds("concealed_kong", "9p"),
    ),
    Specimen(
        words.PATTERNS["all_258"],
        _("Every tile, melds included, is a 2, 5 or 8. No shape is needed."),
        "22558m2588s25588p",
    ),
    Specimen(words.PATTERNS["pure_suit"], _("A complete hand in one suit."), "12223467788995s"),
    Specimen(words.PATTERNS["seven_pairs"], _("Seven pairs, with no melds."), "1144m3377s226699p"),
    Specimen(
        _("Luxury seven pairs"), _("Seven pairs, with four alike among them."), "114444m3377s6699p"
    ),
    Specimen(
        _("Double luxury seven pairs"),
        _("Seven pairs, with four alike twice."),
        "114444m77s669999p",
    ),
    Specimen(
        words.PATTERNS["kong_flower"],
        _("A win on a tile that your own dice kong turns up."),
        "234m567s11786p",
        _melds("fed_kong", "9m"),
        way="kong_flower",
    ),
    Specimen(
        words.PATTERNS["robbed_kong"],
        _("A win on the tile that another player adds to a pung."),
        "345678m44s123798p",
        way="robbed_kong",
    ),
    Specimen(
        words.PATTERNS["last_tile"],
        _("A win on the last tile, which you took yourself."),
        "123m66p345789p231s",
        way="last_tile",
    ),
)
LADDER = [value_of(["luxury"] * patterns) for patterns in range(_PATTERNS_IN_LADDER + 1)]
"""The value of a hand by its number of patterns, from none."""
