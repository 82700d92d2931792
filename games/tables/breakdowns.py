"""What becomes of a hand that a bug has broken."""

import logging

from django.db import transaction

from accounts.models import User
from accounts.notices.models import Notice
from accounts.notices.services import tell
from games.tables import services
from games.tables.hosts import host_of
from games.tables.models import Hand

logger = logging.getLogger(__name__)


@transaction.atomic
def call_off(table_id: int) -> None:
    """Void the table's unsettled hand, close the table, and tell its players and staff."""
    table = services.lock(table_id)
    if not table.is_open:
        return
    if (hand := table.hand) and not table.is_idle:
        moves = list(hand.journal.order_by("sequence").values_list("seat", "text"))
        logger.error("Hand %s is void after a fault. Its moves were %s", hand.pk, moves)
        people = hand.participants.exclude(user=None).values_list("user", flat=True)
        tell(people, Notice.Kind.BROKEN, "")
    staff = User.objects.filter(is_staff=True, is_active=True).values_list("pk", flat=True)
    tell(staff, Notice.Kind.FAULT, f"{table}, {table.hand}" if table.hand else str(table))
    host_of(table).call_off(table)


@transaction.atomic
def settling_failed(hand_id: int) -> None:
    """Its stakes would be held for ever, so it is void unless it has been settled after all."""
    hand = Hand.objects.get(pk=hand_id)
    table = services.lock(hand.table_id)
    if table.hand_id == hand_id and not table.is_idle:
        call_off(table.pk)
