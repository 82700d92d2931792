"""A record as the views of docs/protocol.md, made by the code that makes them for a live table."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.json import decode

from games.mahjong import records
from games.tables.frames.news import News
from games.tables.frames.views import Views
from games.tables.models import Hand, Participant
from games.tables.play import Play
from games.tables.schedule import Schedule


class Frame(NamedTuple):
    hand: dict[str, Any]
    you: list[dict[str, Any]]
    """By seat."""
    events: list[list[dict[str, Any]]]
    """By seat."""


def frames(record: records.Record, terms: Hand, players: Sequence[Participant]) -> Iterator[Frame]:
    """One for the deal, and one after each action. `terms` and `players` need not be saved."""
    play, seats = Play(terms, players), range(len(players))
    hand = play.hand = records.start(record)
    play.values = [""] * len(players)

    def frame(told: int) -> Frame:
        views, news = Views(Schedule(play, now=0)), News(hand.events[told:])
        you = [decode(views.you(seat)) for seat in seats]
        return Frame(decode(views.hand()), you, [decode(news.to(seat)) for seat in seats])

    yield frame(0)
    for seat, action in records.moves(record):
        told = len(hand.events)
        hand.act(seat, action)
        yield frame(told)
