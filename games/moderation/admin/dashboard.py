"""The front page. It reads what is going on now, and never what has piled up."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Count
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.door.models import Door, Maintenance, Newcomer
from accounts.models import User
from games.history.audit.models import Audit
from games.moderation import cases, second_factor, takings
from games.moderation.models import Case
from games.rooms.models import Room, Ticket
from games.tables.models import Hand, Seat, Table

DAYS_CHARTED = 14
SETTLED_WITHIN = timedelta(minutes=1)


class Figure(NamedTuple):
    label: Any
    number: int
    url: str = ""
    needs_attention: bool = False


class Bar(NamedTuple):
    """In a box that is 100 high, and 10 wide for each day."""

    x: int
    y: int
    height: int
    gold: int


class Chart(NamedTuple):
    title: Any
    total: int
    highest: int
    lowest: int
    zero: int
    bars: list[Bar]


def dashboard(staff: User) -> dict[str, Any]:
    queues = dict(Ticket.objects.attended().values_list("room").annotate(Count("pk")))
    ended = Hand.objects.filter(status=Hand.Status.ENDED)
    days = takings.last_days(DAYS_CHARTED)
    return {
        "figures": [*_play(staff, sum(queues.values())), *_waiting_for_staff(staff)],
        "queues": [(room, queues[room.pk]) for room in Room.objects.filter(pk__in=queues)],
        "overdue": ended.filter(ended_at__lt=timezone.now() - SETTLED_WITHIN).values("pk")[:10],
        "audit": Audit.objects.exclude(finished_at=None).order_by("-pk").first(),
        "door": Door.current(),
        "maintenance": Maintenance.current(),
        "has_second_factor": second_factor.is_on(staff),
        "days": days,
        "charts": [
            _chart(_("Gold granted"), [day.granted for day in days]),
            _chart(_("Taken in fees"), [day.fees for day in days]),
            _chart(_("Lost by bots"), [day.lost_by_bots for day in days]),
        ],
    }


def _play(staff: User, queued: int) -> list[Figure]:
    may_look = staff.has_perm("moderation.view_opentable")
    tables = reverse("admin:moderation_opentable_changelist") if may_look else ""
    return [
        Figure(_("Players online"), Seat.objects.filter(is_present=True).count() + queued),
        Figure(_("live tables"), Table.objects.filter(is_open=True).count(), tables),
        Figure(_("In queues"), queued),
        Figure(
            _("Unsettled hands"), Hand.objects.filter(status__in=Hand.UNSETTLED).count(), tables
        ),
    ]


def _waiting_for_staff(staff: User) -> list[Figure]:
    is_open = {"status": Case.Status.OPEN}
    asking = Newcomer.objects.filter(asked_at__isnull=False, refusal="")
    queues = [
        (_("Open reports"), cases.reports_for(staff).filter(**is_open), "moderation", "report"),
        (_("flagged pairs"), cases.flags_for(staff).filter(**is_open), "moderation", "flag"),
        (_("requests to join"), asking, "door", "newcomer"),
    ]
    figures = []
    for label, rows, app, model in queues:
        is_theirs, count = staff.has_perm(f"{app}.change_{model}"), rows.count()
        url = reverse(f"admin:{app}_{model}_changelist") if is_theirs else ""
        figures.append(Figure(label, count, url, is_theirs and count > 0))
    return figures


def _chart(title: Any, amounts: Sequence[int]) -> Chart:
    highest, lowest = max(0, *amounts), min(0, *amounts)

    def level(gold: int) -> int:
        return round(100 * (highest - gold) / (highest - lowest)) if highest > lowest else 100

    bars = []
    for index, gold in enumerate(amounts):
        top, bottom = sorted([level(gold), level(0)])
        bars.append(Bar(10 * index + 1, top, bottom - top, gold))
    return Chart(title, sum(amounts), highest, lowest, level(0), bars)
