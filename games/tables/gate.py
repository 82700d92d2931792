"""Lets a socket in or turns it away, and leads it to the process that holds its table."""

import asyncio
from collections import Counter
from typing import Any

from django.db import Error
from msgspec.json import encode

from accounts.languages import language_of_socket
from games.tables import database, leases
from games.tables.consumers import POLICY_VIOLATION, TableConsumer
from games.tables.floor import floor
from games.tables.pace import Paces
from games.tables.vetting import Applicant, TurnedAwayError
from games.tables.visitors import Visitor

MOST_SOCKETS = 8
"""For one account, in one process. A player needs one, and a few more while old ones die."""

_open: Counter[int] = Counter()
_arrivals = Paces(times=30, seconds=10)


async def gate(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    visitor = _visitor_of(scope)
    await send({"type": "websocket.accept"})
    try:
        if visitor is None:
            raise TurnedAwayError("unseated")
        if _open[visitor.user_id] >= MOST_SOCKETS or not _arrivals.allows_another(visitor.user_id):
            raise TurnedAwayError(code=POLICY_VIOLATION)
        _open[visitor.user_id] += 1
        try:
            await _lead(visitor, scope, receive, send)
        finally:
            _open[visitor.user_id] -= 1
            if not _open[visitor.user_id]:
                del _open[visitor.user_id]
    except TurnedAwayError as refusal:
        if refusal.reason:
            goodbye = encode({"type": "goodbye", "reason": refusal.reason})
            await send({"type": "websocket.send", "text": goodbye.decode()})
        await send({"type": "websocket.close", "code": refusal.code})


def _visitor_of(scope: Any) -> Visitor | None:
    user, token = scope["user"], scope.get("token")
    if user.pk is None:
        return None
    key = token.digest if token else scope["session_key"]
    return Visitor(
        scope["url_route"]["kwargs"]["table_id"], user.pk, language_of_socket(scope), key
    )


async def _lead(visitor: Visitor, scope: Any, receive: Any, send: Any) -> None:
    try:
        holder = await floor.clerk.vet(Applicant(visitor, has_token="token" in scope))
        if floor.relay and holder in {None, floor.tenure.holder}:
            is_here = await floor.table(visitor.table_id)
            holder = None if is_here else await database.run(leases.holder_of, visitor.table_id)
    except Error:
        raise TurnedAwayError from None  # the client will try again
    if holder and floor.relay:
        await floor.relay.carry(visitor, holder, receive, send)
    else:
        # As a task, so that no message has to wake each middleware on its way.
        own_scope = {"type": "websocket", "visitor": visitor, "extensions": scope.get("extensions")}
        await asyncio.create_task(TableConsumer()(own_scope, receive, send))
