"""What has just happened, as each seat may know it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from msgspec.json import encode

from games.mahjong.events import Event
from games.tables.frames.values import names

NOTHING = b"[]"


class _Telling(NamedTuple):
    """Every other seat is told just what an onlooker is."""

    seat: int
    to_own_seat: bytes
    to_others: bytes


class News:
    __slots__ = ("_common", "_in_the_know", "_tellings")

    def __init__(self, events: Iterable[Event]) -> None:
        self._tellings = list(map(_telling, events))
        self._in_the_know = {seat for seat, own, others in self._tellings if own != others}
        self._common = self._tell(None)

    def to(self, seat: int | None) -> bytes:
        """As JSON. An onlooker has no seat."""
        return self._tell(seat) if seat in self._in_the_know else self._common

    def _tell(self, seat: int | None) -> bytes:
        told = [own if actor == seat else others for actor, own, others in self._tellings]
        return b"[%b]" % b",".join(filter(None, told))


@lru_cache(maxsize=1024)
def _telling(event: Event) -> _Telling:
    return _Telling(event.seat, _encode(event), _encode(event.seen_by(None)))


def _encode(event: Event | None) -> bytes:
    if event is None:
        return b""
    given = {key: value for key, value in event._asdict().items() if value is not None}
    return encode(given | {"tiles": names(event.tiles)})
