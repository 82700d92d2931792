"""One hand's views as JSON. A move changes little, so each part is kept until its cause changes."""

from msgspec.json import encode

from games.mahjong.hand import Hand
from games.tables.frames.private import idle_seat_view, seat_view
from games.tables.frames.public import entrant_view, player_view, progress_view, terms_view
from games.tables.frames.result import result_view
from games.tables.frames.values import Json
from games.tables.schedule import Schedule

_UNKNOWN = object()
_HAND = b'{%b,%b,"players":[%b],"result":%b}'


class Views:
    def __init__(self, schedule: Schedule) -> None:
        seats = len(schedule.play.participants)
        self.schedule = schedule
        self._terms = _members(terms_view(schedule.play))
        self._entrants = [_members(entrant_view(schedule.play, seat)) for seat in range(seats)]
        self._players = [b""] * seats
        self._player_causes: list[object] = [_UNKNOWN] * seats
        self._seats = [b""] * seats
        self._seat_causes: list[object] = [_UNKNOWN] * seats
        self._final: bytes | None = None

    def hand(self) -> bytes:
        """What anybody at the table may see."""
        if self._final:
            return self._final
        play = self.schedule.play
        causes: list[object] = (
            _player_causes(play.hand) if play.hand else [None] * len(self._players)
        )
        for seat, cause in enumerate(causes):
            if cause != self._player_causes[seat]:
                player = _members(player_view(play, seat))
                self._players[seat] = b"{%b,%b}" % (self._entrants[seat], player)
        self._player_causes = causes
        result, progress = result_view(play), _members(progress_view(self.schedule))
        view = _HAND % (self._terms, progress, b",".join(self._players), encode(result))
        self._final = view if result else None
        return view

    def you(self, seat: int) -> bytes:
        """What that seat alone may see."""
        schedule, play, own = self.schedule, self.schedule.play, None
        if hand := play.hand:
            player = hand.board.players[seat]
            own = player.concealed, player.drawn, player.melds, hand.result
        cause = own, schedule.prompts.get(seat), play.values[seat], seat in play.on_auto
        if cause != self._seat_causes[seat]:
            view = seat_view(schedule, seat)
            counts_unseen_tiles = view["waits"] or view["waits_after"]
            self._seat_causes[seat] = _UNKNOWN if counts_unseen_tiles else cause
            self._seats[seat] = encode(view)
        return self._seats[seat]


class IdleViews:
    """Those of a table with no hand."""

    schedule = None

    def hand(self) -> bytes:
        return b"null"

    def you(self, seat: int) -> bytes:
        return encode(idle_seat_view(seat))


def _members(view: Json) -> bytes:
    """Without its braces, to be joined with others."""
    return encode(view)[1:-1]


def _player_causes(hand: Hand) -> list[object]:
    discards = {hand.active: hand.board.exposed} if hand.stage == "discard" else {}
    payouts = len(hand.payouts)
    return [
        (each.concealed, each.melds, len(each.river), discards.get(each.seat), each.locked, payouts)
        for each in hand.board.players
    ]
