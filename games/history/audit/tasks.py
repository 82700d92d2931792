import logging

from celery import shared_task

from games.history.audit import running

logger = logging.getLogger(__name__)


@shared_task
def audit_daily() -> None:
    """Beat sends this often: it forgets its schedule at a restart, and a slice can be lost."""
    if audit := running.daily_audit():
        audit_slice.delay(audit.pk, audit.stage, audit.rows)


@shared_task
def audit_slice(audit_id: int, stage: int, rows: int) -> None:
    """Queues its own rest, behind whatever deals and settlements are waiting."""
    if (audit := running.run_slice(audit_id, stage, rows)) is None:
        return
    if not audit.finished_at:
        audit_slice.delay(audit.pk, audit.stage, audit.rows)
    elif audit.difference_count:
        logger.error("The audit found %s differences; the admin lists them", audit.difference_count)
