"""Carries staff's word to this process's sockets, whichever process staff used."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable
from datetime import datetime, timedelta
from itertools import count
from typing import NamedTuple, Protocol

from django.utils import timezone, translation
from msgspec.json import encode

from accounts import sql
from accounts.door.models import Maintenance
from accounts.notices.models import Announcement, Notice
from accounts.sanctions.models import Sanction
from accounts.sessions import ended_among
from games.tables import database
from games.tables.audience import Socket

logger = logging.getLogger(__name__)

ROUND_SECONDS = 0.25
ROUNDS_BETWEEN_KEY_CHECKS = 20
"""A session that ends normally closes its sockets at once, but that message may be lost."""
LOOK_BACK = timedelta(seconds=30)
"""Rows are found by time, with room to spare, since ids can commit out of order."""


class News(NamedTuple):
    key: Hashable
    user_id: int | None
    """None when it is for everybody."""
    text: Callable[[], str]


class Guest(Socket, Protocol):
    key: str
    """Of the session or token that it was opened with."""

    def expel(self) -> None:
        """Leave the table and close, for an account that is shut out."""


class Usher:
    def __init__(self) -> None:
        self._told: dict[Guest, set[Hashable]] = {}

    def __len__(self) -> int:
        return len(self._told)

    def attend(self, socket: Guest) -> None:
        self._told[socket] = set()

    def forget(self, socket: Guest) -> None:
        self._told.pop(socket, None)

    def close_sockets(self, keys: Container[str]) -> None:
        for socket in self._told:
            if socket.key in keys:
                socket.dismiss(None)

    async def go_round_forever(self) -> None:
        last_round = timezone.now()
        for number in count():
            try:
                started = timezone.now()
                if self._told:
                    self._go_round(*await database.run(_read_since, last_round - LOOK_BACK))
                if self._told and number % ROUNDS_BETWEEN_KEY_CHECKS == 0:
                    keys = {socket.key for socket in self._told}
                    self.close_sockets(await database.run(ended_among, keys))
                last_round = started
            except Exception as error:
                if not database.is_outage(error):
                    logger.exception("Sanctions and notices could not be delivered")
            await asyncio.sleep(ROUND_SECONDS)

    def _go_round(self, shut_out: set[int], news: list[News]) -> None:
        if not (shut_out or news):
            return
        by_reader: defaultdict[int | None, list[News]] = defaultdict(list)
        for each in news:
            by_reader[each.user_id].append(each)
        for socket, told in list(self._told.items()):
            if socket.user_id in shut_out:
                socket.expel()
                continue
            for key, _, text in by_reader[socket.user_id] + by_reader[None]:
                if key not in told:
                    told.add(key)
                    with translation.override(socket.language):
                        socket.deliver(encode({"type": "notice", "text": text()}))


def _read_since(start: datetime) -> tuple[set[int], list[News]]:
    now = timezone.now()
    news = [News(("notice", each.pk), each.user_id, each.__str__) for each in _notices(start)]
    announcements = _announcements(start, now)
    news += [News(("announcement", each.pk), None, each.text.__str__) for each in announcements]
    if (maintenance := Maintenance.current()).is_on:
        news.append(News(("maintenance", maintenance.message), None, lambda: maintenance.notice))
    return set(_newly_shut_out(start, now)), news


@sql.prepared
def _notices(since: datetime) -> Iterable[Notice]:
    return Notice.objects.filter(posted_at__gt=since)


@sql.prepared
def _announcements(since: datetime, now: datetime) -> Iterable[Announcement]:
    return Announcement.objects.filter(posted_at__gt=since, ends_at__gt=now)


@sql.prepared
def _newly_shut_out(since: datetime, now: datetime) -> Iterable[int]:
    sanctions = Sanction.objects.filter(issued_at__gt=since).shutting_out(now)
    return sanctions.values_list("user", flat=True)
