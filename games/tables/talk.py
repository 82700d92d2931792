"""What players say to each other, apart from their moves."""

import unicodedata
from collections import defaultdict

import regex
from django.utils import translation

from accounts.door.checks import objection_to_saying
from games.tables import database
from games.tables.audience import Audience, Socket
from games.tables.hosts import host_of
from games.tables.messages import LONGEST_LINE, Nudge, RefusedError, Say
from games.tables.models import ChatLine
from games.tables.pace import Pace
from games.tables.phrases import PHRASES
from games.tables.schedule import Schedule
from games.tables.sitting import Sitting
from games.tables.snapshots import Snapshot

# Controls, and the marks that would reorder the text around a line. Emoji keep their joiners.
_UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}]")
_PILED_MARKS = regex.compile(r"(\p{M}{3})\p{M}+")


class Talk:
    def __init__(self, audience: Audience) -> None:
        self._audience = audience
        self._nudges = Pace(times=1, seconds=3)
        self._lines: defaultdict[int, Pace] = defaultdict(lambda: Pace(times=4, seconds=10))

    async def hear(self, sitting: Sitting, socket: Socket, message: Say | Nudge) -> None:
        seat = sitting.snapshot.seat_of(socket.user_id)
        if isinstance(message, Say):
            await self._say(sitting.snapshot, socket, seat, message)
        else:
            self._nudge(sitting.snapshot, sitting.in_play, socket.user_id)

    def _nudge(self, snapshot: Snapshot, in_play: Schedule | None, user_id: int) -> None:
        """The sender hears nothing back, and so does not learn who is awaited."""
        if not host_of(snapshot.table).is_among_friends:
            raise RefusedError("illegal", "there is no nudging at this table")
        if not self._nudges.allows_another():
            return
        awaited = {
            seat.user_id
            for seat in snapshot.seats
            if seat.user_id is not None
            and (seat.position in in_play.prompts if in_play else not seat.is_ready)
        }
        self._audience.send({"type": "nudge"}, only=awaited - {user_id})

    async def _say(self, snapshot: Snapshot, socket: Socket, seat: int, message: Say) -> None:
        """A line is stored first, so that a report can quote whatever anybody saw."""
        user_id, text = socket.user_id, tidy(message.text)[:LONGEST_LINE]  # NFC can lengthen
        if bool(text) == bool(message.phrase) or not (text or message.phrase in PHRASES):
            raise RefusedError("malformed", "give either a known phrase or some text")
        if text and not host_of(snapshot.table).is_among_friends:
            raise RefusedError("illegal", "only quick phrases are allowed at this table")
        if objection := await database.run(_objection, socket, text):
            raise RefusedError("muted", objection)
        if not self._lines[user_id].allows_another():
            raise RefusedError("too_fast", "wait a moment before saying more")
        line = ChatLine(
            table_id=snapshot.table.pk, user_id=user_id, phrase=message.phrase, text=text
        )
        await database.run(line.save)
        said = {"phrase": message.phrase or None, "text": text or None}
        self._audience.send({"type": "chat", "seat": seat} | said)


def _objection(socket: Socket, text: str) -> str | None:
    with translation.override(socket.language):
        return objection_to_saying(socket.user_id, text)


def tidy(text: str) -> str:
    printable = _UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", text))
    return " ".join(_PILED_MARKS.sub(r"\1", printable).split())
