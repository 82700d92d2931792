"""All that the browser needs to replay a hand, from any seat."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from accounts.models import User
from games.history import telling
from games.history.frames import frames
from games.history.outcomes import outcome_of
from games.mahjong.records import Record, gold_terms, start
from games.rooms import words
from games.rooms.catalogue import BOT_NAMES
from games.tables.models import Hand, Participant


def record_of(hand: Hand) -> Record:
    """A settled hand's."""
    return msgspec.convert(hand.record.data, Record)


def as_download(hand: Hand) -> dict[str, str]:
    """The headers that make its record a file."""
    return {"Content-Disposition": f'attachment; filename="hand-{hand.pk}.json"'}


def name_of(player: Participant) -> str:
    return str(player.user or BOT_NAMES[player.position])


def stand_ins(record: Record) -> tuple[Hand, list[Participant]]:
    """Terms and players for a record from anywhere, which names nobody."""
    rules, size = start(record).rules, len(record.hands)
    terms = Hand(pk=0, seed="", variant=rules.id, options=asdict(rules), dealer=record.dealer)
    players = [
        Participant(position=seat, user=User(nickname=words.seat(seat, size), avatar=""))
        for seat in range(size)
    ]
    if gold := gold_terms(record):
        terms.multiplier, terms.daily_cap = gold.multiplier, gold.daily_cap
        for player, stake, today in zip(players, gold.stakes, gold.today, strict=True):
            player.stake, player.today = stake, today
    return terms, players


def film(record: Record, terms: Hand, players: Sequence[Participant]) -> dict[str, Any]:
    """`Film` in static/js/replay/film.js."""
    names = [name_of(player) for player in players]
    deeds = telling.deeds(outcome_of(record))
    captions = [_("The deal"), *(f"{names[seat]} {deed}" for seat, deed in deeds)]
    shots = zip(frames(record, terms, players), captions, strict=True)
    return {
        "names": names,
        "frames": [frame._asdict() | {"caption": caption} for frame, caption in shots],
    }
