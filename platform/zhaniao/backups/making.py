"""Backing up a site, running or not."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _

from zhaniao import data
from zhaniao.backups import files, shelf

MEGABYTE = 2**20
RESERVE = 50 * MEGABYTE
"""What a backup leaves free even at its peak, so that the tables can go on writing."""


class BackupError(Exception):
    """Its text is for the operator."""


def make(kind: str, folder: Path | None = None) -> Path:
    database, folder = live_database(), folder or shelf.folder()
    if not database.exists():
        where = {"database": database}
        raise BackupError(_("There is no site in the database %(database)s.") % where)
    try:
        with files.scratch(folder) as workshop:
            _check_room(database, workshop)
            copy, key = workshop / data.DATABASE, workshop / data.KEY
            _snapshot(database, copy)
            key.write_text(str(settings.SECRET_KEY), encoding="utf-8")
            target = folder / shelf.new_name(kind)
            files.pack([copy, key], workshop, target)
            if kind != shelf.MANUAL:
                shelf.rotate()
    except (OSError, sqlite3.Error) as error:
        raise BackupError(_("The backup failed: %(reason)s") % {"reason": error}) from error
    return target


def make_before_migration() -> Path | None:
    """None for a new site, which has nothing to lose."""
    applied = MigrationRecorder(connection).applied_migrations()
    return make(f"{shelf.MIGRATION}-{len(applied)}") if applied else None


def live_database() -> Path:
    if connection.vendor != "sqlite":
        raise BackupError(_("This command is for SQLite. With DATABASE_URL, use pg_dump."))
    return Path(connection.settings_dict["NAME"])


def check_integrity(database: sqlite3.Connection) -> None:
    [verdict] = database.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict)


def _check_room(database: Path, folder: Path) -> None:
    size = sum(path.stat().st_size for path in data.with_log(database))
    needed = 2 * size + RESERVE  # the copy, and then the zip file beside it
    if shutil.disk_usage(folder).free < needed:
        figures = {"size": needed // MEGABYTE, "folder": folder.parent}
        raise BackupError(_("A backup needs %(size)d MB free in %(folder)s.") % figures)


def _snapshot(database: Path, target: Path) -> None:
    """One read transaction, which no writer waits for."""
    with closing(sqlite3.connect(database)) as live, closing(sqlite3.connect(target)) as copy:
        copy.execute("PRAGMA synchronous = OFF")  # flushing it would hold up the tables' commits
        live.backup(copy)
        check_integrity(copy)  # a damaged database must not push the good copies out
