"""Whether there is anybody around to wait for."""

import time
from collections.abc import Collection

from django.core.cache import cache
from django.http import HttpRequest

from games.rooms.models import TABLE_SIZE, Ticket
from games.tables.models import Seat

LOBBY_SECONDS = 5
"""How long after its last poll an open lobby counts."""
_VISITORS = "lobby-visitors"


def note_in_lobby(request: HttpRequest) -> None:
    """Keeps only the latest few, as one more than a table holds settles the question."""
    visitors: dict[str, float] = cache.get(_VISITORS, {})
    visitors.pop(_visitor(request), None)
    latest = list(visitors.items())[-2 * TABLE_SIZE :]
    cache.set(_VISITORS, dict(latest) | {_visitor(request): time.time()}, LOBBY_SECONDS)


def note_leaving_lobby(request: HttpRequest) -> None:
    """Holds even against a poll that is still on its way."""
    cache.set(f"left-lobby:{_visitor(request)}", value=True, timeout=LOBBY_SECONDS + 1)


def anybody_besides(user_ids: Collection[int]) -> bool:
    own = {str(user_id) for user_id in user_ids}
    return (
        any(
            time.time() - seen < LOBBY_SECONDS and not cache.get(f"left-lobby:{visitor}")
            for visitor, seen in cache.get(_VISITORS, {}).items()
            if visitor not in own
        )
        or Seat.objects.filter(is_present=True).exclude(user__in=user_ids).exists()
        or Ticket.objects.attended().exclude(user__in=user_ids).exists()
    )


def _visitor(request: HttpRequest) -> str:
    return str(request.user.pk or request.META.get("CSRF_COOKIE", ""))
