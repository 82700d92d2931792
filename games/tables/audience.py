"""The sockets at a table, and what each was last told."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol, TypeAlias

from msgspec.json import encode

from games.mahjong.events import Event
from games.tables.frames.news import NOTHING, News
from games.tables.frames.public import table_view
from games.tables.frames.values import Json
from games.tables.frames.views import IdleViews, Views
from games.tables.schedule import Schedule
from games.tables.snapshots import Snapshot

Goodbye: TypeAlias = Literal["replaced", "left", "unseated", "shut_out", "session_required"]

_SHARED = b'{"type":"view","now":%d,"table":%b,"hand":%b,"you":'


class Socket(Protocol):
    user_id: int
    language: str

    def deliver(self, message: bytes) -> None:
        """Never waits, so that no client can hold up its table."""

    def dismiss(self, reason: Goodbye | None) -> None:
        """Close. With no reason, the client is to reconnect."""


@dataclass(slots=True)
class _Viewer:
    socket: Socket
    last_view: tuple[bytes, ...] = ()


class _Seating(NamedTuple):
    """What stays the same from move to move, until the rows or the sockets change."""

    snapshot: Snapshot
    table: bytes


class Audience:
    def __init__(self) -> None:
        self._viewers: dict[int, _Viewer] = {}
        self._seating: _Seating | None = None
        self._views: Views | IdleViews = IdleViews()

    def __contains__(self, socket: Socket) -> bool:
        viewer = self._viewers.get(socket.user_id)
        return viewer is not None and viewer.socket is socket

    @property
    def user_ids(self) -> list[int]:
        return list(self._viewers)

    def admit(self, socket: Socket) -> None:
        if socket.user_id in self._viewers:
            self.dismiss(socket.user_id, "replaced")
        self._viewers[socket.user_id] = _Viewer(socket)
        self._seating = None

    def dismiss(self, user_id: int, reason: Goodbye | None) -> None:
        self._seating = None
        self._viewers.pop(user_id).socket.dismiss(reason)

    def dismiss_all(self, reason: Goodbye | None) -> None:
        for user_id in list(self._viewers):
            self.dismiss(user_id, reason)

    def send(self, message: Json, only: Container[int] | None = None) -> None:
        encoded = encode(message)
        for user_id, viewer in self._viewers.items():
            if only is None or user_id in only:
                viewer.socket.deliver(encoded)

    def tell_paused(self) -> None:
        """Once, and only to those who have had a view. The next is sent even if it is the same."""
        for viewer in self._viewers.values():
            if viewer.last_view:
                viewer.last_view = ()
                viewer.socket.deliver(b'{"type":"paused"}')

    def tell(
        self, snapshot: Snapshot, schedule: Schedule | None, events: Sequence[Event], now: float
    ) -> None:
        """Send each seat its view, unless it is unchanged: a needless frame would be a tell."""
        if self._seating is None or self._seating.snapshot is not snapshot:
            self._dismiss_the_unseated(snapshot)
            table = encode(table_view(snapshot, self._viewers))
            self._seating = _Seating(snapshot, table)
        if not self._viewers:
            return
        positions, table = snapshot.positions, self._seating.table
        if (views := self._views).schedule is not schedule:
            views = self._views = Views(schedule) if schedule else IdleViews()
        hand, news = views.hand(), News(events)
        shared = _SHARED % (now * 1000, table, hand)
        for user_id, viewer in self._viewers.items():
            seat = positions.get(user_id)
            you = b"null" if seat is None else views.you(seat)
            told = news.to(seat)
            if told != NOTHING or (table, hand, you) != viewer.last_view:
                viewer.last_view = table, hand, you
                viewer.socket.deliver(b"".join((shared, you, b',"events":', told, b"}")))

    def _dismiss_the_unseated(self, snapshot: Snapshot) -> None:
        for user_id in self._viewers.keys() - snapshot.positions.keys() - snapshot.onlookers:
            self.dismiss(user_id, "unseated")
        for place in snapshot.seats:
            if place.is_leaving and place.user_id is not None and place.user_id in self._viewers:
                self.dismiss(place.user_id, "left")
