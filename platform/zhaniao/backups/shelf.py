"""The folder of backups. A file's name says when and why it was made."""

import re
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

DAILY, MANUAL, REPLACED, MIGRATION = "daily", "manual", "replaced", "migration"
DAILIES_KEPT = 7
MIGRATIONS_KEPT = 3
_NAME = re.compile(r"zhaniao-([0-9]{8}T[0-9]{6})-([a-z0-9-]+)\.zip")


class Backup(NamedTuple):
    made_at: datetime
    kind: str
    path: Path


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def new_name(kind: str) -> str:
    return f"zhaniao-{timezone.localtime():%Y%m%dT%H%M%S}-{kind}.zip"


def newest_first() -> list[Backup]:
    """Without those dated in the future, which a wrong clock made and which would hide the rest."""
    found = [
        Backup(timezone.make_aware(datetime.fromisoformat(name[1])), name[2], path)
        for path in folder().glob("*.zip")
        if (name := _NAME.fullmatch(path.name))
    ]
    return sorted((each for each in found if each.made_at <= timezone.now()), reverse=True)


def latest() -> Backup | None:
    """Of those that were checked. What a restore replaced may have been damaged."""
    return next((each for each in newest_first() if each.kind != REPLACED), None)


def rotate() -> None:
    """Only the copies that the site made by itself are ever deleted."""
    backups = newest_first()
    dailies = [each for each in backups if each.kind == DAILY]
    migrations = [each for each in backups if each.kind.startswith(MIGRATION)]
    # One for each schema: an upgrade that fails again and again must not push out the copy that
    # was made before its first try.
    by_schema = {each.kind: each for each in reversed(migrations)}.values()
    kept = dailies[:DAILIES_KEPT] + sorted(by_schema, reverse=True)[:MIGRATIONS_KEPT]
    for backup in {*dailies, *migrations}.difference(kept):
        backup.path.unlink()
