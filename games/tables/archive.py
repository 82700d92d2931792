"""A hand's moves as they are stored: journal rows while it runs, a record once it is settled."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.db import transaction
from django.dispatch import Signal

from games.mahjong.records import record_of
from games.mahjong.results import Showdown
from games.tables.models import Hand, HandRecord, Participant
from games.tables.play import Move, Play

folded = Signal()
"""Sent with `play`, whose participants have their results, inside the transaction."""


def load_play(hand: Hand) -> Play:
    participants = list(hand.participants.select_related("user"))
    moves = [Move(*row) for row in hand.journal.order_by("sequence").values_list(*Move._fields)]
    # In this order, a fold between the two reads loses nothing.
    if not moves and (record := HandRecord.objects.filter(hand=hand).first()):
        moves = list(_unfold(record.data))
    return Play(hand, participants, moves)


@transaction.atomic
def fold(play: Play) -> None:
    """Store a finished hand's results, and replace its journal with its record."""
    assert play.hand is not None
    assert play.hand.result is not None
    hand, purse = play.terms, play.purse()
    for player, points in zip(play.participants, play.hand.points, strict=True):
        player.outcome = _outcome(play.hand.result.showdown, player.position)
        player.points = points
        player.gain = purse.gains[player.position] if purse else 0
    Participant.objects.bulk_update(play.participants, ["outcome", "points", "gain"])
    actions = [move for move in play.moves if move.is_decision][-len(play.hand.actions) :]
    data = msgspec.to_builtins(record_of(play.hand, play.gold_terms)) | {
        "seed": hand.seed,
        "values": play.values,
        "timeouts": [index for index, move in enumerate(actions) if move.cause == "timeout"],
        "auto": [index for index, move in enumerate(actions) if move.cause == "auto"],
    }
    HandRecord.objects.create(hand=hand, data=data)
    hand.journal.all().delete()
    hand.status = Hand.Status.SETTLED
    hand.next_dealer = play.hand.result.next_dealer
    hand.save(update_fields=["status", "next_dealer"])
    folded.send(Hand, play=play)


def _outcome(showdown: Showdown | None, seat: int) -> str:
    if showdown and seat in showdown.tiles:
        return Participant.Outcome.SELF_DRAW if showdown.payer is None else Participant.Outcome.WIN
    return Participant.Outcome.DEAL_IN if showdown and seat == showdown.payer else ""


def _unfold(record: dict[str, Any]) -> Iterator[Move]:
    for seat, pick in enumerate(record.get("piao") or ()):
        yield Move(seat, f"piao {pick}")
    for seat, value in enumerate(record["values"]):
        yield Move(seat, f"value {value}")
    for action in record["actions"]:
        seat, text = action.split(" ", 1)
        yield Move(int(seat), text)
