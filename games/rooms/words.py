"""The names of tiles, seats, patterns and payments, in the reader's language."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.mahjong.results import Worth
from games.mahjong.tiles import Tile, rank_of, suit_of

WAYS = {
    "self_draw": pgettext_lazy("way of winning", "self-draw"),
    "kong_flower": pgettext_lazy("way of winning", "kong flower"),
    "last_tile": pgettext_lazy("way of winning", "last tile"),
    "discard": pgettext_lazy("way of winning", "discard"),
    "robbed_kong": pgettext_lazy("way of winning", "robbed kong"),
    "kong_blast": pgettext_lazy("way of winning", "kong blast"),
    "last_tile_blast": pgettext_lazy("way of winning", "last-tile blast"),
}
PATTERNS = {
    "plain": _("plain hand"),
    "all_pungs": _("all pungs"),
    "all_melded": _("all melded"),
    "all_258": _("all 2-5-8"),
    "pure_suit": _("pure suit"),
    "seven_pairs": _("seven pairs"),
    "luxury": _("luxury"),
    "kong_flower": WAYS["kong_flower"],
    "robbed_kong": WAYS["robbed_kong"],
    "last_tile": WAYS["last_tile"],
}
PARTS = {
    "kong": pgettext_lazy("part of a payment", "kong"),
    "base": pgettext_lazy("part of a payment", "base"),
    "value": pgettext_lazy("part of a payment", "hand"),
    "pot": pgettext_lazy("part of a payment", "pot"),
    "birds": pgettext_lazy("part of a payment", "birds"),
    "kongs": pgettext_lazy("part of a payment", "kongs"),
    "cap": pgettext_lazy("part of a payment", "over the cap"),
    "piao": pgettext_lazy("part of a payment", "piao"),
}

_WINDS = (
    pgettext_lazy("seat in a sentence", "East"),
    pgettext_lazy("seat in a sentence", "South"),
    pgettext_lazy("seat in a sentence", "West"),
    pgettext_lazy("seat in a sentence", "North"),
)
_SUITS = (_("%(ranks)s Characters"), _("%(ranks)s Bamboo"), _("%(ranks)s Dots"))


def listed(items: Iterable[object]) -> str:
    return pgettext("between the items of a list", ", ").join(map(str, items))


def seat(number: int, players: int) -> str:
    """A table of three has no West."""
    return str(_WINDS[3 if (number, players) == (2, 3) else number])


def tiles(*group: Tile) -> str:
    """In the order given, such as `1 2 3 Characters, 5 5 Dots`."""
    return listed(
        _SUITS[suit] % {"ranks": " ".join(str(rank_of(tile)) for tile in run)}
        for suit, run in groupby(group, suit_of)
    )


def tile_name(tile: Tile) -> str:
    """As it is said aloud: 五万."""
    rank = pgettext("the ranks of a suit, one character each", "123456789")[rank_of(tile) - 1]
    return _SUITS[suit_of(tile)] % {"ranks": rank}


def worth(hand: Worth) -> str:
    names = [
        f"{PATTERNS[pattern]}{f' x{times}' if times > 1 else ''}"
        for pattern, times in Counter(hand.patterns).items()
    ]
    found = {"patterns": " + ".join(names) or gettext("a small hand"), "value": hand.value}
    return gettext("%(patterns)s, worth %(value)d") % found
