"""An audit moves a batch at a time, so that it can stop anywhere and its memory stays constant."""

import time

from django.db import transaction
from django.utils import timezone

from games.history.audit import books
from games.history.audit.checks import CHECKS, final_ids
from games.history.audit.differences import Difference
from games.history.audit.models import Audit

SLICE_SECONDS = 0.05


def advance(audit: Audit) -> list[Difference]:
    """Check the next batch, and return what it found. Saving is the caller's."""
    if audit.stage == len(CHECKS):
        found = books.triggers()
        audit.finished_at = timezone.now()
    else:
        check = CHECKS[audit.stage]
        rest = check.after(audit.old.get(check.name, 0) if audit.cursor is None else audit.cursor)
        ids = list(rest.values_list("pk", flat=True)[: check.batch])
        rows = rest.filter(pk__lte=ids[-1]) if ids else rest.none()
        found = [difference for test in check.tests for difference in test(rows)]
        audit.rows += len(ids)
        if len(ids) == check.batch:
            audit.cursor = ids[-1]
        else:
            audit.stage, audit.cursor = audit.stage + 1, None
    audit.note(found)
    return found


def daily_audit() -> Audit | None:
    """The daily audit that is not finished, begun now if today has had none."""
    if unfinished := Audit.objects.filter(finished_at=None).first():
        return unfinished
    if Audit.objects.filter(day=timezone.localdate()).exists():
        return None
    bounds = {"old": _sound_ids(), "final": final_ids()}
    return Audit.objects.get_or_create(day=timezone.localdate(), defaults=bounds)[0]


def run_slice(audit_id: int, stage: int, rows: int) -> Audit | None:
    """Go on from that stage and count of rows. None if somebody else already has."""
    waiting = Audit.objects.filter(pk=audit_id, stage=stage, rows=rows, finished_at=None)
    if (audit := waiting.first()) is None:
        return None
    stop = time.monotonic() + SLICE_SECONDS
    advance(audit)
    while not audit.finished_at and time.monotonic() < stop:
        advance(audit)
    with transaction.atomic():
        if not waiting.select_for_update().exists():
            return None
        audit.save()
    return audit


def _sound_ids() -> dict[str, int]:
    """An audit that found a difference vouches for nothing, so the next one reports it again."""
    last = Audit.objects.exclude(finished_at=None).order_by("finished_at").last()
    if last is None:
        return {}
    sound: dict[str, int] = last.old if last.difference_count else last.final
    return sound
