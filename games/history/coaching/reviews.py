"""The decisions that mattered in a settled hand."""

from collections.abc import Iterator

import msgspec

from games.bots import coach
from games.history.coaching.tips import Tip, tip_of
from games.history.models import Review
from games.history.replays import record_of
from games.history.summaries import names
from games.mahjong import records
from games.mahjong.tiles import unpack
from games.mahjong.view import view_of
from games.tables.models import Hand


class Remark(msgspec.Struct):
    move: int
    """The index of the action in the record."""
    turn: int
    """Counted by the seat's own discards, from 1."""
    made: str
    was_automatic: bool
    """Whether a timeout or auto play made the move."""
    melds: list[list[str]]
    tiles: list[str]
    exposed: list[str]
    tip: Tip


def review(hand: Hand, seat: int) -> list[Remark]:
    """Worked out when first asked for, outside any transaction, and then kept."""
    if kept := Review.objects.filter(hand=hand, position=seat).first():
        return msgspec.convert(kept.data, list[Remark])
    remarks = list(_remarks(hand, seat))
    fresh = Review(hand=hand, position=seat, data=msgspec.to_builtins(remarks))
    Review.objects.bulk_create([fresh], ignore_conflicts=True)
    return remarks


def _remarks(hand: Hand, seat: int) -> Iterator[Remark]:
    record, stored = record_of(hand), hand.record.data
    automatic = {*stored.get("timeouts", ()), *stored.get("auto", ())}
    marked = {remark.at: remark for remark in coach.review(record, seat)}
    replayed, turn = records.start(record), 1
    for move, (mover, action) in enumerate(records.moves(record)):
        if remark := marked.get(move):
            view = view_of(replayed, seat)
            yield Remark(
                move=move,
                turn=turn,
                made=str(action),
                was_automatic=move in automatic,
                melds=[names(meld.tiles) for meld in view.melds],
                tiles=names(unpack(view.concealed)),
                exposed=names(view.exposed),
                tip=tip_of(remark.better, remark.reason),
            )
        turn += (mover, action.verb) == (seat, "discard")
        replayed.act(mover, action)
