"""Closing reports and flags, and answering requests to join."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.door.models import Newcomer
from accounts.models import User
from accounts.notices.models import Notice
from accounts.notices.services import tell
from games.moderation import log
from games.moderation.models import Case, Flag, Report


def reports_for(staff: User) -> QuerySet[Report]:
    """Staff do not see a report on themselves, which would tell them who made it."""
    return Report.objects.exclude(accused=staff)


def flags_for(staff: User) -> QuerySet[Flag]:
    return Flag.objects.exclude(Q(first=staff) | Q(second=staff))


@transaction.atomic
def close(staff: User, case: Report | Flag, status: Case.Status, reason: str) -> None:
    """A reporter is told the reason."""
    judgeable = reports_for(staff) if isinstance(case, Report) else flags_for(staff)
    still_open = judgeable.filter(pk=case.pk, status=Case.Status.OPEN)
    verdict = {"closed_at": timezone.now(), "closed_by": staff, "verdict": reason}
    if not still_open.update(status=status, **verdict):
        raise ValidationError(_("This case is closed, or is about you."))
    if isinstance(case, Report):
        tell([case.reporter_id], Notice.Kind(status), reason)
    kind = log.Kind.RESOLVE if status == Case.Status.RESOLVED else log.Kind.DISMISS
    player_id = case.accused_id if isinstance(case, Report) else case.first_id
    log.record(staff, kind, reason, player_id, case)


@transaction.atomic
def admit(staff: User, newcomer: Newcomer, reason: str) -> None:
    deleted, _rows = Newcomer.objects.filter(pk=newcomer.pk).delete()
    if deleted:
        tell([newcomer.pk], Notice.Kind.ADMITTED, "")
        log.record(staff, log.Kind.ADMIT, reason, newcomer.pk)


@transaction.atomic
def turn_away(staff: User, newcomer: Newcomer, reason: str) -> None:
    if Newcomer.objects.filter(pk=newcomer.pk, refusal="").update(refusal=reason):
        log.record(staff, log.Kind.REFUSE, reason, newcomer.pk)
