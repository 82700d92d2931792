"""A hand's moves as they are stored: journal rows while it runs, a record once it is settled."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from accounts import sql
from games.mahjong.records import record_of
from games.mahjong.results import Showdown
from games.tables.models import Hand, HandRecord, JournalEntry, Participant, Seat
from games.tables.play import Move, Play

_Place = TypeVar("_Place", Seat, Participant)

folded = Signal()
"""Sent with `plays`, whose participants have their results, inside the transaction."""


def with_faces(places: QuerySet[_Place]) -> QuerySet[_Place]:
    """With as much of each person's account as a table shows."""
    own = [field.name for field in places.model._meta.concrete_fields]
    return places.select_related("user").only(*own, "user__nickname", "user__avatar")


def load_play(hand: Hand) -> Play:
    [play] = load_plays([hand])
    return play


def load_plays(hands: Sequence[Hand]) -> list[Play]:
    participants: dict[int, list[Participant]] = {hand.pk: [] for hand in hands}
    for player in _participants(participants):
        participants[player.hand_id].append(player)
    moves: defaultdict[int, list[Move]] = defaultdict(list)
    for hand_id, seat, text, cause in _journals(participants):
        moves[hand_id].append(Move(seat, text, cause))
    # In this order, a fold between the two reads loses nothing.
    for record in _records(participants.keys() - moves.keys()):
        moves[record.pk] = list(_unfold(record.data))
    return [Play(hand, participants[hand.pk], moves[hand.pk]) for hand in hands]


def conclude(play: Play) -> HandRecord:
    """Give a finished hand and its participants their results, and make its record. All unsaved."""
    assert play.hand is not None
    assert play.hand.result is not None
    hand, purse = play.terms, play.purse()
    hand.status, hand.next_dealer = Hand.Status.SETTLED, play.hand.result.next_dealer
    for player, points in zip(play.participants, play.hand.points, strict=True):
        player.outcome = _outcome(play.hand.result.showdown, player.position)
        player.points = points
        player.gain = purse.gains[player.position] if purse else 0
    actions = [move for move in play.moves if move.is_decision][-len(play.hand.actions) :]
    data = msgspec.to_builtins(record_of(play.hand, play.gold_terms)) | {
        "seed": hand.seed,
        "values": play.values,
        "timeouts": [index for index, move in enumerate(actions) if move.cause == "timeout"],
        "auto": [index for index, move in enumerate(actions) if move.cause == "auto"],
    }
    return HandRecord(hand_id=hand.pk, data=data)


@transaction.atomic(savepoint=False)
def fold(records: Mapping[Play, HandRecord]) -> None:
    """Store what `conclude` made of each hand, in place of its journal."""
    hands = [play.terms for play in records]
    players = [player for play in records for player in play.participants]
    sql.update(hands, "status", "next_dealer")
    sql.update(players, "outcome", "points", "gain")
    sql.insert(list(records.values()))
    sql.run("DELETE FROM tables_journalentry WHERE hand_id IN (%s)", [hand.pk for hand in hands])
    folded.send(Hand, plays=list(records))


@sql.prepared
def _participants(hand_ids: Collection[int]) -> Iterable[Participant]:
    return with_faces(Participant.objects.filter(hand__in=hand_ids))


@sql.prepared
def _journals(hand_ids: Collection[int]) -> Iterable[tuple[Any, ...]]:
    entries = JournalEntry.objects.filter(hand__in=hand_ids).order_by("hand", "sequence")
    return entries.values_list("hand", *Move._fields)


@sql.prepared
def _records(hand_ids: Collection[int]) -> Iterable[HandRecord]:
    return HandRecord.objects.filter(hand__in=hand_ids)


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
