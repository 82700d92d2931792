"""Whether a socket may come to the table that it asks for."""

from collections.abc import Sequence
from typing import NamedTuple

from django.conf import settings

from accounts.sanctions.checks import shut_out_among
from games.tables import leases, services
from games.tables.audience import Goodbye
from games.tables.hosts import host_of
from games.tables.visitors import Visitor


class Applicant(NamedTuple):
    visitor: Visitor
    has_token: bool


class TurnedAwayError(Exception):
    def __init__(self, reason: Goodbye | None = None, code: int = 1000) -> None:
        self.reason, self.code = reason, code


def vet(applicants: Sequence[Applicant]) -> list[str | TurnedAwayError | None]:
    """On a site of several servers, whoever may come is given their table's living holder."""
    user_ids = {visitor.user_id for visitor, _ in applicants}
    shut_out, seats = shut_out_among(user_ids), services.seats_of(user_ids)
    found = services.with_hands({visitor.table_id for visitor, _ in applicants})
    tables = {table.pk: table for table in found if table.is_open}
    living = leases.living() if settings.REDIS_URL else set()

    def answer(visitor: Visitor, has_token: bool) -> str | TurnedAwayError | None:
        if visitor.user_id in shut_out:
            return TurnedAwayError("shut_out")
        if not (table := tables.get(visitor.table_id)):
            return TurnedAwayError("unseated")
        host = host_of(table)
        if has_token and not host.admits_tokens:
            return TurnedAwayError("session_required")
        if not ((table.pk, visitor.user_id) in seats or visitor.user_id in host.onlookers(table)):
            return TurnedAwayError("unseated")
        return table.holder if table.holder in living else None

    return [answer(*applicant) for applicant in applicants]
