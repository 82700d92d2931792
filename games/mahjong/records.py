"""The record of a hand: one JSON object that reproduces it exactly. See docs/records.md.

>>> record = read_record('''{"format": 1, "variant": "xiangyin", "dealer": 0, "wall": "23s",
...     "hands": ["111222333m44455s", "123456789p1199s"], "actions": ["0 win"]}''')
>>> replay(record).points
[5, -5]
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from itertools import chain
from typing import Any

import msgspec

from games.mahjong.actions import Action, parse_action
from games.mahjong.board import Deal
from games.mahjong.decoding import decode
from games.mahjong.errors import MalformedError, gettext_noop, quoted
from games.mahjong.gold import DEFAULT_DAILY_CAP, GoldTerms
from games.mahjong.hand import Hand
from games.mahjong.rules import PIAO_PICKS, Rules
from games.mahjong.shapes import FULL_HAND
from games.mahjong.tiles import COPIES, NAMES, Tile, notation, parse_tiles
from games.mahjong.variants import rules_for
from games.mahjong.wall import Roll

FORMAT = 1
MOST_GOLD = 2**63 - 1

_MOVE = re.compile(r"([0-9]{1,9})\s*([a-z].*)", re.DOTALL)


class Gold(msgspec.Struct, frozen=True):
    multiplier: int
    stakes: list[int]
    today: list[int] | None = None
    daily_cap: int = DEFAULT_DAILY_CAP


class Record(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int
    variant: str
    options: dict[str, Any] = {}
    dealer: int
    piao: list[int] | None = None
    hands: list[str]
    wall: str
    dice: list[Roll] = []
    actions: list[str]
    gold: Gold | None = None


class _Versioned(msgspec.Struct):
    format: int


def record_of(hand: Hand, gold: GoldTerms | None = None) -> Record:
    """The hand so far, with every option spelled out and only the dice that were rolled."""
    return Record(
        format=FORMAT,
        variant=hand.rules.id,
        options=asdict(hand.rules),
        dealer=hand.deal.dealer,
        piao=[player.piao for player in hand.board.players],
        hands=[notation(sorted(tiles)) for tiles in hand.deal.hands],
        wall=notation(hand.deal.wall),
        dice=list(hand.deal.dice[: hand.rolls_used]),
        actions=[f"{seat} {action}" for seat, action in hand.actions],
        gold=gold and Gold(gold.multiplier, list(gold.stakes), list(gold.today), gold.daily_cap),
    )


def read_record(data: str | bytes) -> Record:
    """Read and check a record. Only `replay` can find an illegal action or missing dice."""
    # The version goes first, since another format may differ in any other key.
    if (version := decode(data, _Versioned).format) != FORMAT:
        message = gettext_noop("unknown format %(format)s: only format 1 can be read")
        raise MalformedError(message, format=version)
    record = decode(data, Record)
    start(record)
    moves(record)
    gold_terms(record)
    return record


def replay(record: Record) -> Hand:
    """The hand after the record's last action."""
    hand = start(record)
    for seat, action in moves(record):
        hand.act(seat, action)
    return hand


def start(record: Record) -> Hand:
    """The hand as it was dealt."""
    options = {
        name: _plain(value) if isinstance(value, str) else value
        for name, value in record.options.items()
    }
    rules = rules_for(_plain(record.variant), options)
    if len(record.hands) not in rules.table_sizes:
        message = gettext_noop("%(variant)s is for %(sizes)s players, not %(hands)s")
        sizes = "/".join(map(str, rules.table_sizes))
        raise MalformedError(message, variant=rules.id, sizes=sizes, hands=len(record.hands))
    return Hand(rules, _deal(record), _piao(record, rules))


def moves(record: Record) -> list[tuple[int, Action]]:
    found = []
    for index, text in enumerate(record.actions):
        if not (move := _MOVE.fullmatch(_plain(text))):
            message = gettext_noop("%(text)s is not a seat and an action, such as 0 discard 5m")
            raise MalformedError(message, text=quoted(text))
        _check_seat(f"actions[{index}]", int(move[1]), record)
        found.append((int(move[1]), parse_action(move[2])))
    return found


def gold_terms(record: Record) -> GoldTerms | None:
    if (gold := record.gold) is None:
        return None
    today = [0] * len(record.hands) if gold.today is None else gold.today
    _check_one_each("gold.stakes", gold.stakes, record)
    _check_one_each("gold.today", today, record)
    _check_range("gold.multiplier", [gold.multiplier], 1, MOST_GOLD)
    _check_range("gold.stakes", gold.stakes, 0, MOST_GOLD)
    _check_range("gold.today", today, -MOST_GOLD, MOST_GOLD)
    _check_range("gold.daily_cap", [gold.daily_cap], 0, MOST_GOLD)
    return GoldTerms(gold.multiplier, gold.stakes, today, gold.daily_cap)


def _plain(text: str) -> str:
    """Without the capitals, full-width characters and outer spaces that typing brings."""
    return unicodedata.normalize("NFKC", text).lower().strip()


def _tiles(text: str) -> list[Tile]:
    return parse_tiles("".join(_plain(text).split()))


def _deal(record: Record) -> Deal:
    _check_seat("dealer", record.dealer, record)
    _check_range("dice", list(chain(*record.dice)), 1, 6)
    hands, wall = [_tiles(text) for text in record.hands], _tiles(record.wall)
    for seat, tiles in enumerate(hands):
        if len(tiles) != (due := FULL_HAND - (seat != record.dealer)):
            message = gettext_noop("wrong hand size: seat %(seat)s has %(size)s tiles, not %(due)s")
            raise MalformedError(message, seat=seat, size=len(tiles), due=due)
    if not wall:
        raise MalformedError(gettext_noop("no wall: it needs at least one tile"))
    [(tile, copies)] = Counter(chain(wall, *hands)).most_common(1)
    if copies > COPIES:
        message = gettext_noop("a fifth copy of %(tile)s: the hands and the wall have %(copies)s")
        raise MalformedError(message, tile=NAMES[tile], copies=copies)
    return Deal(record.dealer, hands, wall, record.dice)


def _piao(record: Record, rules: Rules) -> Sequence[int]:
    if record.piao is None:
        return ()
    _check_one_each("piao", record.piao, record)
    _check_range("piao", record.piao, min(PIAO_PICKS), max(PIAO_PICKS))
    if any(record.piao) and not rules.piao:
        raise MalformedError(gettext_noop("there are piao picks, but the option piao is off"))
    return record.piao


def _check_seat(key: str, seat: int, record: Record) -> None:
    if seat not in range(len(record.hands)):
        message = gettext_noop("%(key)s names seat %(seat)s, but the seats are 0 to %(last)s")
        raise MalformedError(message, key=key, seat=seat, last=len(record.hands) - 1)


def _check_one_each(key: str, values: Sequence[int], record: Record) -> None:
    if len(values) != len(record.hands):
        message = gettext_noop("%(key)s needs one number for each of %(seats)s seats, not %(size)s")
        raise MalformedError(message, key=key, seats=len(record.hands), size=len(values))


def _check_range(key: str, values: Sequence[int], least: int, most: int) -> None:
    for value in values:
        if not least <= value <= most:
            message = gettext_noop("%(key)s must be from %(least)s to %(most)s, not %(value)s")
            raise MalformedError(message, key=key, least=least, most=most, value=value)
