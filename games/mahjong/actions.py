"""What a player can do.

>>> str(parse_action("chow 4m 534m"))
'chow 4m 345m'
"""

from itertools import chain
from typing import Literal, NamedTuple, TypeAlias

from games.mahjong.errors import MalformedError, gettext_noop, quoted
from games.mahjong.tiles import EVERY_TILE, NAMES, RANKS, Tile, notation, parse_tiles

Verb: TypeAlias = Literal["discard", "chow", "pung", "kong", "dice_kong", "win", "pass", "take"]


class Action(NamedTuple):
    verb: Verb
    tiles: tuple[Tile, ...] = ()
    """The tile acted on, and after it, for a chow, the run."""

    @property
    def tile(self) -> Tile:
        return self.tiles[0]

    @property
    def run(self) -> tuple[Tile, ...]:
        return self.tiles[1:]

    def __str__(self) -> str:
        return TEXTS.get(self) or _spell(self)


def _spell(action: Action) -> str:
    if not action.tiles:
        return action.verb
    return f"{action.verb} {NAMES[action.tile]} {notation(action.run)}".rstrip()


def _for_each_tile(verb: Verb) -> tuple[Action, ...]:
    return tuple(Action(verb, (tile,)) for tile in EVERY_TILE)


def _chows(tile: Tile) -> tuple[Action, ...]:
    starts = [start for start in range(tile - 2, tile + 1) if start % RANKS < RANKS - 2]
    return tuple(Action("chow", (tile, start, start + 1, start + 2)) for start in starts)


WIN = Action("win")
PASS = Action("pass")
TAKE = Action("take")
DISCARD = _for_each_tile("discard")
PUNG = _for_each_tile("pung")
KONG = _for_each_tile("kong")
DICE_KONG = _for_each_tile("dice_kong")
CHOWS = tuple(_chows(tile) for tile in EVERY_TILE)

EVERY_ACTION = (WIN, PASS, TAKE, *DISCARD, *PUNG, *KONG, *DICE_KONG, *chain(*CHOWS))

TEXTS = {action: _spell(action) for action in EVERY_ACTION}
_BY_TEXT = {text: action for action, text in TEXTS.items()}
_TILES_NAMED = {action.verb: len(action.tiles) for action in EVERY_ACTION}


def parse_action(text: str) -> Action:
    """Read a verb and its tiles. Whether it may be done is for the hand to say."""
    if text in _BY_TEXT:
        return _BY_TEXT[text]
    word, *rest = text.split() or [""]
    for verb, named in _TILES_NAMED.items():
        if word == verb and len(tiles := parse_tiles("".join(rest))) == named:
            return Action(verb, (*tiles[:1], *sorted(tiles[1:])))
    message = gettext_noop("%(text)s is not an action, such as discard 5m, chow 4m 345m or pass")
    raise MalformedError(message, text=quoted(text))
