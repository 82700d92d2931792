"""A player's complaint about another."""

from datetime import timedelta
from typing import Literal, TypeAlias

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.sanctions.checks import refuse_if_shut_out
from accounts.wallets import ledger
from games.moderation.models import QuotedLine, Report
from games.tables.models import ChatLine, Hand, Participant, Seat
from games.tables.talk import tidy

JUST_SAT = timedelta(minutes=30)
REPORTS_AN_HOUR = 10
LINES_QUOTED = 50

Refusal: TypeAlias = Literal["invalid", "not_at_table", "repeated", "too_many"]
_STATUSES = {"invalid": 400, "not_at_table": 403, "repeated": 409, "too_many": 429}


class ReportError(Exception):
    """Nothing was filed. The message is for the player, and `status` is for HTTP."""

    def __init__(self, code: Refusal, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.status = _STATUSES[code]


@transaction.atomic
def file_report(
    reporter_id: int, table_id: int, position: int, reason: str, note: str = ""
) -> Report:
    """Report whoever has, or last had, that position. The hand and the chat go with it."""
    note = tidy(note)
    if reason not in Report.Reason.values:
        raise ReportError("invalid", _("Choose a reason for the report."))
    if len(note) > Report.LONGEST_NOTE:
        message = _("The note can have at most %(most)d characters.")
        raise ReportError("invalid", message % {"most": Report.LONGEST_NOTE})
    refuse_if_shut_out(reporter_id)
    ledger.lock([reporter_id])  # so that a double click files once
    accused, hand = _find_accused(reporter_id, table_id, position)
    _check_limits(reporter_id, accused, table_id, reason)
    report = Report.objects.create(
        reporter_id=reporter_id,
        accused=accused,
        nickname=accused.nickname,
        table_id=table_id,
        hand=hand,
        reason=reason,
        note=note,
    )
    said = ChatLine.objects.filter(table=table_id).order_by("-pk")[:LINES_QUOTED]
    lines = list(said.values("user_id", "phrase", "text", "said_at"))
    QuotedLine.objects.bulk_create(QuotedLine(report=report, **line) for line in reversed(lines))
    return report


def _find_accused(reporter_id: int, table_id: int, position: int) -> tuple[User, Hand | None]:
    recent = Q(ended_at=None) | Q(ended_at__gt=timezone.now() - JUST_SAT)
    # Asked for the reporter's seats, SQLite would go through every hand that they have played.
    seats = Participant.objects.filter(hand__in=Hand.objects.filter(recent, table=table_id))
    played = [each for each, user in seats.values_list("hand", "user") if user == reporter_id]
    hand = Hand.objects.filter(pk=max(played, default=0)).first()
    people = {player.position: player.user for player in hand.participants.all()} if hand else {}
    seated = {seat.position: seat.user for seat in Seat.objects.filter(table=table_id)}
    if any(user and user.pk == reporter_id for user in seated.values()):
        people |= seated
    if not people:
        raise ReportError("not_at_table", _("You can report only somebody at your own table."))
    accused = people.get(position)
    if accused is None or accused.pk == reporter_id:
        raise ReportError("invalid", _("Choose another person at the table to report."))
    return accused, hand


def _check_limits(reporter_id: int, accused: User, table_id: int, reason: str) -> None:
    filed = Report.objects.filter(reporter=reporter_id)
    if filed.filter(accused=accused, table=table_id, reason=reason, status="open").exists():
        raise ReportError("repeated", _("You have already reported this. Staff will look at it."))
    if filed.filter(opened_at__gt=timezone.now() - timedelta(hours=1)).count() >= REPORTS_AN_HOUR:
        raise ReportError("too_many", _("You have sent many reports. Try again in an hour."))
