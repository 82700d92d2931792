"""Whether there is anybody around to wait for."""

import time
from collections.abc import Collection, Iterable

from django.core.cache import cache

from accounts import sql
from games.rooms.models import TABLE_SIZE, Ticket
from games.rooms.parties import Group
from games.tables.models import Seat

LOBBY_SECONDS = 5
"""How long after its last poll an open lobby counts."""
_VISITORS = "lobby-visitors"


def note_in_lobby(browser: str) -> None:
    """Keeps only the latest few, as one more than a table holds settles the question."""
    visitors: dict[str, float] = cache.get(_VISITORS, {})
    visitors.pop(browser, None)
    latest = dict(list(visitors.items())[-2 * TABLE_SIZE :])
    cache.set(_VISITORS, latest | {browser: time.time()}, LOBBY_SECONDS)


def anybody_besides(group: Group) -> bool:
    visitors: dict[str, float] = cache.get(_VISITORS, {})
    in_lobby = {browser for browser, seen in visitors.items() if time.time() - seen < LOBBY_SECONDS}
    return (
        not in_lobby <= group.browsers
        or bool(_somebody_seated_besides(group.people))
        or Ticket.objects.attended().exclude(user__in=group.people).exists()
    )


@sql.prepared
def _somebody_seated_besides(user_ids: Collection[int]) -> Iterable[int]:
    others = Seat.objects.filter(is_present=True).exclude(user__in=user_ids)
    return others.order_by().values_list("pk", flat=True)[:1]
