"""What a table asks of whoever set it up. Every method may use the database."""

from collections.abc import Sequence
from typing import Any, Protocol

from django.http import HttpRequest, HttpResponse

from games.tables.models import Table
from games.tables.phrases import PHRASES


class Host(Protocol):
    is_among_friends: bool
    """Friends may nudge each other and type freely; strangers have only the quick phrases."""
    admits_tokens: bool
    """Whether a program with a personal token may connect, as well as a browser."""
    describes_seats: bool
    """Whether `describe` may change when somebody comes, goes or asks for a hand."""

    def page(self, request: HttpRequest, table: Table) -> HttpResponse:
        """The table's page, or for somebody who does not belong at it, the way onward."""

    def describe(self, tables: Sequence[Table]) -> dict[Table, dict[str, Any]]:
        """What every view of each table carries as `table.host`."""

    def onlookers(self, table: Table) -> set[int]:
        """The accounts that may watch."""

    def release(self, table: Table, user_id: int) -> bool:
        """Let a player or an onlooker go, if they may go now. The table is locked."""

    def seats_changed(self, table: Table) -> None:
        """Somebody has come, gone or asked for a hand. Called once that is committed."""

    def call_off(self, table: Table) -> None:
        """Void any unsettled hand, refund its fees, and close the table, which is locked."""

    def restarted(self) -> None:
        """The site has been down, perhaps for long."""

    def hand_ended(self, hand_id: int) -> None:
        """A hand is ready to be settled. The call may be lost, so look for such hands too."""


HOSTS: dict[str, Host] = {}
"""By `Table.host`. The applications that provide them fill this in."""


def host_of(table: Table) -> Host:
    return HOSTS[table.host]


def page_context(table: Table) -> dict[str, Any]:
    """What the table's page needs whoever hosts it."""
    return {"table_id": table.pk, "socket_path": table.socket_path, "phrases": PHRASES}
