"""Carries staff's word to this process's sockets, whichever process staff used."""

import asyncio
import logging
from collections.abc import Callable, Hashable
from datetime import datetime, timedelta
from typing import NamedTuple
from weakref import WeakKeyDictionary

from django.utils import timezone, translation
from msgspec.json import encode

from accounts.door.models import Maintenance
from accounts.notices.models import Announcement, Notice
from accounts.sanctions.models import Sanction
from games.tables import database
from games.tables.audience import Socket

logger = logging.getLogger(__name__)

ROUND_SECONDS = 0.25
LOOK_BACK = timedelta(seconds=30)
"""Rows are found by time, with room to spare, since ids can commit out of order."""


class News(NamedTuple):
    key: Hashable
    user_id: int | None
    """None when it is for everybody."""
    text: Callable[[], str]


class Usher:
    def __init__(self) -> None:
        self._told: WeakKeyDictionary[Socket, set[Hashable]] = WeakKeyDictionary()

    def attend(self, socket: Socket) -> None:
        self._told[socket] = set()

    def forget(self, socket: Socket) -> None:
        self._told.pop(socket, None)

    async def go_round_forever(self) -> None:
        last_round = timezone.now()
        while True:
            try:
                started = timezone.now()
                if self._told:
                    await self._go_round(*await database.run(_read_since, last_round - LOOK_BACK))
                last_round = started
            except Exception:
                logger.exception("Sanctions and notices could not be delivered")
            await asyncio.sleep(ROUND_SECONDS)

    async def _go_round(self, shut_out: set[int], news: list[News]) -> None:
        if not (shut_out or news):
            return
        for socket, told in list(self._told.items()):
            if socket.user_id in shut_out:
                await socket.expel()
                continue
            for key, user_id, text in news:
                if user_id in {None, socket.user_id} and key not in told:
                    told.add(key)
                    with translation.override(socket.language):
                        message = encode({"type": "notice", "text": text()})
                    await socket.deliver(message)


def _read_since(start: datetime) -> tuple[set[int], list[News]]:
    sanctions = Sanction.objects.filter(issued_at__gt=start).shutting_out()
    notices = Notice.objects.filter(posted_at__gt=start)
    announcements = Announcement.objects.filter(ends_at__gt=timezone.now(), posted_at__gt=start)
    news = [News(("notice", each.pk), each.user_id, each.__str__) for each in notices]
    news += [News(("announcement", each.pk), None, each.text.__str__) for each in announcements]
    if (maintenance := Maintenance.current()).is_on:
        news.append(News(("maintenance", maintenance.message), None, lambda: maintenance.notice))
    return set(sanctions.values_list("user", flat=True)), news
