"""Putting a backup in the place of a stopped site."""

import sqlite3
import zlib
from contextlib import closing, suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext as _

from zhaniao import data
from zhaniao.backups import files, shelf
from zhaniao.backups.making import BackupError, check_integrity, live_database

# zipfile answers a damaged header with whichever of these the wrong bytes suggest.
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError, sqlite3.Error)


def restore(backup: Path) -> Path | None:
    """Returns the file that keeps what was replaced, if there was anything."""
    database, folder = live_database(), settings.DATA_DIR
    data.create(folder)
    with data.server_lock(folder), files.scratch(folder) as workshop:
        _unpack(backup, workshop)
        replaced = _set_aside(database)
        files.put_in_place(workshop / data.DATABASE, database)
        files.put_in_place(workshop / data.KEY, folder / data.KEY)
    return replaced


def _unpack(backup: Path, workshop: Path) -> None:
    try:
        with ZipFile(backup) as archive:
            log = {f"{data.DATABASE}-wal"}.intersection(archive.namelist())
            archive.extractall(workshop, [data.DATABASE, data.KEY, *log])
        with closing(sqlite3.connect(workshop / data.DATABASE)) as copy:
            check_integrity(copy)
            applied = set(copy.execute("SELECT app, name FROM django_migrations"))
    except DAMAGE as error:
        message = _("%(file)s is damaged, or is not a backup: %(reason)s")
        raise BackupError(message % {"file": backup, "reason": error}) from error
    except OSError as error:
        message = _("Cannot unpack %(file)s: %(reason)s")
        raise BackupError(message % {"file": backup, "reason": error}) from error
    if not applied <= MigrationLoader(None).disk_migrations.keys():
        raise BackupError(_("%(file)s is from a newer version. Upgrade first.") % {"file": backup})


def _set_aside(database: Path) -> Path | None:
    """Byte for byte and unchecked, since damage may be the reason for the restore."""
    if not (present := [*data.with_log(database), *database.parent.glob(data.KEY)]):
        return None
    with files.scratch(shelf.folder()) as workshop:
        target = shelf.folder() / shelf.new_name(shelf.REPLACED)
        files.pack(present, workshop, target)
    # Fold the log in first, so that a kill from here on still leaves a whole site.
    with suppress(sqlite3.Error), closing(sqlite3.connect(database)) as old:
        old.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    for suffix in ("-wal", "-shm"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)
    return target
