"""What a server claims and brings up to date before it serves."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import transaction
from filelock import FileLock

from accounts.models import OwnerInvitation
from accounts.services import invite_owner
from zhaniao import data, storage
from zhaniao.backups.daily import schedule
from zhaniao.postgres import locks


@contextmanager
def prepared_site() -> Iterator[str | None]:
    """Yields the token of the owner's link, if the site has no owner yet."""
    has_siblings = bool(settings.REDIS_URL)
    data.create(settings.DATA_DIR)
    with ExitStack() as claims:
        if not has_siblings:
            claims.enter_context(data.server_lock(settings.DATA_DIR))
        str(settings.SECRET_KEY)  # generates it
        if settings.DATABASE_URL:
            from zhaniao.postgres.claim import serving  # noqa: PLC0415 (SQLite needs no libpq)

            claims.enter_context(serving(shared=has_siblings))
        with locks.long_job():
            call_command("migrate", interactive=False, verbosity=0)
            token = _invite_owner_too() if has_siblings else invite_owner()
        with FileLock(settings.DATA_DIR / "static.lock"):
            storage.collect(keep_old=has_siblings)
        if not settings.DATABASE_URL:
            claims.enter_context(schedule.running())
        yield token


@transaction.atomic
def _invite_owner_too() -> str | None:
    """The links that the other servers have printed go on working."""
    printed = list(OwnerInvitation.objects.all())
    if token := invite_owner():
        OwnerInvitation.objects.bulk_create(printed)
    return token
