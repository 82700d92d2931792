"""The prices of kongs, the places of birds and the options, as the engine has them."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.mahjong.board import Board, Player
from games.mahjong.melds import Meld, MeldKind
from games.mahjong.payouts import kong_payout
from games.mahjong.results import Showdown
from games.mahjong.rules import Rules
from games.mahjong.tiles import Tile, parse_tiles
from games.mahjong.wall import Wall
from games.rooms.catalogue import OPTIONS, value_text
from games.rooms.rulebook.pictures import Face, MeldPicture, faces, meld_picture

_PLACES = {"start": "159m", "next": "26m", "opposite": "37m", "previous": "48m"}


class Kong(NamedTuple):
    picture: MeldPicture
    each: int
    """What one payer pays at a full table."""
    total: int
    small_tables: dict[int, int]
    """The total at each smaller table."""


class Place(NamedTuple):
    name: str
    faces: list[Face]
    hit: bool


class OptionRow(NamedTuple):
    name: str
    label: str
    default: str
    others: list[str]
    meaning: str


def kongs(rules: Rules) -> dict[MeldKind, Kong]:
    def kong(kind: MeldKind, name: str, feeder: int | None = None) -> Kong:
        meld = Meld(kind, *parse_tiles(name))
        paid = {
            size: [each.points for each in kong_payout(_table(size), 0, meld, feeder).payments]
            for size in sorted(rules.table_sizes, reverse=True)
        }
        full_table = paid.pop(max(paid))
        small_tables = {size: sum(points) for size, points in paid.items()}
        return Kong(meld_picture(meld), full_table[0], sum(full_table), small_tables)

    return {
        "fed_kong": kong("fed_kong", "3m", feeder=1),
        "added_kong": kong("added_kong", "6p"),
        "concealed_kong": kong("concealed_kong", "8s"),
    }


def birds(rules: Rules) -> dict[int, list[Place]]:
    """For each table size, the four places and whether their birds hit anybody."""

    def place(name: str, tiles: list[Tile], size: int) -> Place:
        [bird] = rules.score(_table(size, tiles[0]), Showdown("self_draw", {0: ()})).birds
        return Place(name, faces(tiles), bool(bird.hits))

    return {
        size: [place(name, parse_tiles(tiles), size) for name, tiles in _PLACES.items()]
        for size in sorted(rules.table_sizes, reverse=True)
    }


def options(rules: Rules) -> list[OptionRow]:
    meanings = {
        "birds": _("How many tiles are turned over after a win."),
        "birds_from": _("The seat that a 1, 5 or 9 lands on."),
        "piao": _("Whether players pick piao before the deal."),
        "seven_pairs": _("Whether seven pairs win. They score nothing extra."),
        "chow": _("Whether you may chow, and whether that binds you to a pure suit."),
        "all_258_self_draw_only": _(
            "When on, all 2-5-8 neither wins nor counts on another player’s tile."
        ),
        "cap": _("The most that one player owes another for a win, kongs and piao aside."),
    }
    rows = []
    for name, choices in rules.choices().items():
        default = getattr(rules, name)
        others = [value_text(name, value) for value in choices if value != default]
        label = str(OPTIONS[name].label)
        rows.append(OptionRow(name, label, value_text(name, default), others, meanings[name]))
    return rows


def _table(size: int, *wall: Tile) -> Board:
    """Seats with no tiles: enough to ask who pays what."""
    return Board(0, [Player(seat, piao=0, concealed=0) for seat in range(size)], Wall(wall))
