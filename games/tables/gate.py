"""Lets a socket in or turns it away, and leads it to the process that holds its table."""

from collections import Counter
from typing import Any

from django.db import Error
from msgspec.json import encode

from accounts.languages import language_of_socket
from accounts.sanctions.checks import shut_out
from games.tables import database, leases, services
from games.tables.audience import Goodbye
from games.tables.consumers import POLICY_VIOLATION, TableConsumer
from games.tables.floor import floor
from games.tables.hosts import host_of
from games.tables.models import Table
from games.tables.pace import Paces
from games.tables.visitors import Visitor

MOST_SOCKETS = 8
"""For one account, in one process. A player needs one, and a few more while old ones die."""

_open: Counter[int] = Counter()
_arrivals = Paces(times=30, seconds=10)


class _TurnedAwayError(Exception):
    def __init__(self, reason: Goodbye | None = None, code: int = 1000) -> None:
        self.reason, self.code = reason, code


async def gate(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    try:
        visitor = _visitor_of(scope)
        _open[visitor.user_id] += 1
        try:
            await _lead(visitor, "token" in scope, receive, send)
        finally:
            _open[visitor.user_id] -= 1
            if not _open[visitor.user_id]:
                del _open[visitor.user_id]
    except _TurnedAwayError as refusal:
        if refusal.reason:
            goodbye = encode({"type": "goodbye", "reason": refusal.reason})
            await send({"type": "websocket.send", "text": goodbye.decode()})
        await send({"type": "websocket.close", "code": refusal.code})


def _visitor_of(scope: Any) -> Visitor:
    user, token = scope["user"], scope.get("token")
    if user.pk is None:
        raise _TurnedAwayError("unseated")
    if _open[user.pk] >= MOST_SOCKETS or not _arrivals.allows_another(user.pk):
        raise _TurnedAwayError(code=POLICY_VIOLATION)
    key = token.digest if token else scope["session_key"]
    return Visitor(
        scope["url_route"]["kwargs"]["table_id"], user.pk, language_of_socket(scope), key
    )


async def _lead(visitor: Visitor, has_token: bool, receive: Any, send: Any) -> None:
    try:
        holder = await database.run(_check, visitor, has_token)
        if floor.relay and holder in {None, floor.tenure.holder}:
            is_here = await floor.table(visitor.table_id)
            holder = None if is_here else await database.run(leases.holder_of, visitor.table_id)
    except Error:
        raise _TurnedAwayError from None  # the client will try again
    if holder and floor.relay:
        await floor.relay.carry(visitor, holder, receive, send)
    else:
        await TableConsumer()({"type": "websocket", "visitor": visitor}, receive, send)


def _check(visitor: Visitor, has_token: bool) -> str | None:
    """Returns the holder of the visitor's table, if it has a living one."""
    if shut_out(visitor.user_id):
        raise _TurnedAwayError("shut_out")
    found = services.with_hands([visitor.table_id])
    if not (table := next((each for each in found if each.is_open), None)):
        raise _TurnedAwayError("unseated")
    host = host_of(table)
    if has_token and not host.admits_tokens:
        raise _TurnedAwayError("session_required")
    is_seated = table == Table.objects.seating(visitor.user_id)
    if not (is_seated or visitor.user_id in host.onlookers(table)):
        raise _TurnedAwayError("unseated")
    return leases.holder_of(table.pk) if floor.relay else None
