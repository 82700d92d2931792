"""Which server processes are alive. A table is its holder's for as long as the lease runs."""

import secrets
import time
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Expression
from django.db.models.functions import Now
from django.utils import timezone

from accounts import sql
from games.tables import services
from games.tables.models import Lease, Table

LEASE_SECONDS = 5


class Tenure:
    """This process's side of its lease."""

    def __init__(self) -> None:
        self.holder = secrets.token_hex(8)
        self._ends = 0.0

    @property
    def is_running(self) -> bool:
        """It ends here before it does in the database, whose clock alone others go by."""
        return time.time() < self._ends

    def begin(self) -> None:
        asked_at = time.time()
        with transaction.atomic():
            others = Lease.objects.exclude(pk=self.holder)
            # Without Redis `serve` runs alone, so any others were its predecessors.
            (others.filter(ends_at__lte=Now()) if settings.REDIS_URL else others).delete()
            if not others.exists():
                services.restart()
            Lease.objects.update_or_create(pk=self.holder, defaults={"ends_at": _ends_at()})
        self._ends = asked_at + LEASE_SECONDS

    def extend(self) -> bool:
        """Returns False if it has lapsed, and must begin again."""
        asked_at, mine = time.time(), Lease.objects.running().filter(pk=self.holder)
        is_unbroken = self.is_running and mine.update(ends_at=_ends_at()) and self.is_running
        self._ends = asked_at + LEASE_SECONDS if is_unbroken else 0
        return bool(is_unbroken)

    def give_up(self) -> None:
        self._ends = 0
        Lease.objects.filter(pk=self.holder).update(ends_at=Now())


def living() -> set[str]:
    """The holders whose leases are running."""
    return set(_running())


def holder_of(table_id: int) -> str | None:
    running = Lease.objects.running().values("pk")
    held = Table.objects.filter(pk=table_id, is_open=True, holder__in=running)
    return held.values_list("holder", flat=True).first()


def last_open() -> datetime:
    """Now, or if no server is running, when the last one stopped. Silence counts up to then."""
    return min([timezone.now(), *_latest_end()])


@sql.prepared
def _running() -> Iterable[str]:
    return Lease.objects.running().values_list("pk", flat=True)


@sql.prepared
def _latest_end() -> Iterable[datetime]:
    return Lease.objects.order_by("-ends_at").values_list("ends_at", flat=True)[:1]


def _ends_at() -> Expression:
    return Now() + timedelta(seconds=LEASE_SECONDS)
