"""One line for the operator, in place of a traceback."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError
from django.utils.translation import gettext as _
from filelock import Timeout

from games.history.console import console_language
from zhaniao.backups.making import BackupError
from zhaniao.postgres.locks import InUseError, OtherKeyError


@contextmanager
def refusing_clearly() -> Iterator[None]:
    try:
        yield
    except BackupError as error:
        raise CommandError(error) from error
    except (OSError, DatabaseError, sqlite3.Error, InUseError, OtherKeyError) as error:
        with console_language():
            message = _explain(error) % {"folder": settings.DATA_DIR, "reason": error}
        raise CommandError(message) from error


def _explain(error: Exception) -> str:
    match error:
        case Timeout():
            return _("Another server is already using the data folder %(folder)s.")
        case InUseError():
            return _("Another server is using this database. To share it, give each REDIS_URL.")
        case OtherKeyError():
            return _("Another server has another secret key. Give each one ZHANIAO_SECRET_KEY.")
        case DatabaseError() if settings.DATABASE_URL:
            return _("Cannot use the database at DATABASE_URL: %(reason)s")
    return _("Cannot write to the data folder %(folder)s: %(reason)s")
