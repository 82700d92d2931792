"""The engine's terms, in the reader's language."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import groupby

from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.mahjong.actions import Action
from games.mahjong.errors import MalformedError
from games.mahjong.melds import Meld
from games.mahjong.results import Worth
from games.mahjong.rules import Rules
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
LIMITS = {
    "per_opponent": _("nobody wins more than their own stake from one opponent"),
    "gain": _("nobody wins more than twice their stake in a hand"),
    "daily_gain": _("the receiver has reached the daily cap"),
    "loss": _("nobody loses more than their stake"),
    "daily_loss": _("the payer has reached the daily cap"),
}
OBJECTIONS = {
    "passed_win": _("may not win on %(tile)s, having passed a win"),
    "small_hand": _("may not win on %(tile)s: a small hand cannot win on a discard"),
    "all_258": _("may not win on %(tile)s: all 2-5-8 must be self-drawn"),
}

_WINDS = (
    pgettext_lazy("seat in a sentence", "East"),
    pgettext_lazy("seat in a sentence", "South"),
    pgettext_lazy("seat in a sentence", "West"),
    pgettext_lazy("seat in a sentence", "North"),
)
_SUITS = (_("%(ranks)s Characters"), _("%(ranks)s Bamboo"), _("%(ranks)s Dots"))
_MELDS = {
    "chow": _("chow of %(tiles)s"),
    "pung": _("pung of %(tiles)s"),
    "fed_kong": _("fed kong of %(tiles)s"),
    "added_kong": _("added kong of %(tiles)s"),
    "concealed_kong": _("concealed kong of %(tiles)s"),
}
_ACTIONS = {
    "discard": _("discard %(tile)s"),
    "chow": _("chow %(tile)s into %(run)s"),
    "pung": _("pung %(tile)s"),
    "kong": _("kong %(tile)s"),
    "dice_kong": _("dice-kong %(tile)s"),
    "win": pgettext_lazy("action in a sentence", "win"),
    "pass": pgettext_lazy("action in a sentence", "pass"),
    "take": _("take the last tile"),
}
# An option is told by its entry for that value, else by its entry for any value that is on.
_OPTIONS = {
    ("birds", 0): _("no birds"),
    ("birds", 1): _("one bird"),
    ("birds", ...): _("%(value)s birds"),
    ("birds_from", "dealer"): _("birds count from the dealer"),
    ("piao", ...): _("with piao"),
    ("seven_pairs", ...): _("seven pairs win"),
    ("chow", "pure_suit"): _("chow for a pure suit only"),
    ("chow", "any"): _("any chow"),
    ("chow", "none"): _("no chow"),
    ("all_258_self_draw_only", ...): _("all 2-5-8 only self-drawn"),
    ("cap", ...): _("capped at %(value)s"),
}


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


def meld(laid: Meld) -> str:
    shown = laid.tiles if laid.kind == "chow" else (laid.tile,)
    return _MELDS[laid.kind] % {"tiles": tiles(*shown)}


def action(offer: Action) -> str:
    return _ACTIONS[offer.verb] % {"tile": tiles(*offer.tiles[:1]), "run": tiles(*offer.run)}


def options(rules: Rules) -> Iterator[str]:
    for name, value in asdict(rules).items():
        if phrase := _OPTIONS.get((name, value)) or (value and _OPTIONS.get((name, ...))):
            yield phrase % {"value": value}


def cause(error: MalformedError) -> str:
    return gettext(error.message) % error.params
