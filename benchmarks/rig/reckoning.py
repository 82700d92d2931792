"""Compares what players saw with what was stored."""

# ruff: noqa: PLC0415 (models can be imported only once the site's settings are chosen)

import io
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from django.core.management import CommandError, call_command
from django.db.models import F, Sum

from games.mahjong import records
from games.mahjong.tiles import NAMES, unpack


class Sight(NamedTuple):
    """All that a seat has been shown to have happened."""

    own: tuple[str, ...]
    rivers: tuple[tuple[str, ...], ...]
    melds: tuple[tuple[str, ...], ...]
    is_over: bool


class Testimony:
    """One player's memory, by hand and seat."""

    def __init__(self) -> None:
        self.sights: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        self.gains: dict[tuple[int, int], int] = {}

    def note(self, view: Any) -> None:
        if not (view.hand and (tiles := msgspec.json.decode(view.you.tiles))):
            return
        players, key = msgspec.json.decode(view.hand.players), (view.hand.id, view.you.seat)
        sight = Sight(
            tuple(sorted([*tiles, *filter(None, [view.you.drawn])])),
            tuple(tuple(player["river"]) for player in players),
            tuple(tuple(t for m in player["melds"] for t in m["tiles"]) for player in players),
            bool(view.hand.result),
        )
        if self.sights[key][-1:] != [hash(sight)]:
            self.sights[key].append(hash(sight))
        if sight.is_over:
            self.gains[key] = players[view.you.seat]["gain"] or 0


def moves_lost(testimonies: list[Testimony]) -> tuple[int, int]:
    """The sights that the stored hand does not pass through in that order, and all sights."""
    from games.tables.models import HandRecord

    lost = total = 0
    for testimony in testimonies:
        for (hand_id, seat), sights in testimony.sights.items():
            stored = HandRecord.objects.filter(pk=hand_id).first()
            course, place = [hash(s) for s in _course(stored.data, seat)] if stored else [], 0
            for sight in sights:
                total += 1
                try:
                    place = course.index(sight, place)
                except ValueError:
                    lost += 1
    return lost, total


def _course(data: dict[str, Any], seat: int) -> Iterator[Sight]:
    record = records.read_record(msgspec.json.encode(data))
    hand = records.start(record)

    def sight() -> Sight:
        players, exposed = hand.board.players, hand.board.exposed
        discarder = hand.active if hand.stage == "discard" else None
        rivers = [[*p.river, *(exposed if p.seat == discarder else ())] for p in players]
        return Sight(
            tuple(sorted(NAMES[tile] for tile in unpack(players[seat].concealed))),
            tuple(tuple(NAMES[tile] for tile in river) for river in rivers),
            tuple(tuple(NAMES[t] for meld in p.melds for t in meld.tiles) for p in players),
            hand.result is not None,
        )

    yield sight()
    for move in records.moves(record):
        hand.answer(*move)
        yield sight()
        while hand.paused:
            hand.end_pause()
            yield sight()


def gold_errors(testimonies: list[Testimony], before: dict[int, int]) -> int:
    """Results that are not as shown, wallets that are not their sum, and what `audit` finds."""
    from accounts.wallets.models import Entry, Wallet
    from games.history.audit.models import Audit
    from games.tables.models import Hand, Participant

    settled = Participant.objects.filter(hand__status=Hand.Status.SETTLED)
    stored = {(p.hand_id, p.position): p.gain for p in settled}
    errors = sum(stored.get(key) != gain for t in testimonies for key, gain in t.gains.items())
    net = dict(settled.order_by().values_list("user").annotate(n=Sum(F("gain") - F("hand__fee"))))
    for wallet in Wallet.objects.all():
        errors += (wallet.balance, wallet.held) != (before[wallet.pk] + net.get(wallet.pk, 0), 0)
    errors += Entry.objects.aggregate(sum=Sum("amount"))["sum"] != 0
    with suppress(CommandError):
        call_command("audit", verbosity=0, stdout=io.StringIO())
    return errors + Audit.objects.latest("pk").difference_count
