"""The data folder: everything that a site writes. Nothing creates it until it is needed."""

import secrets
from pathlib import Path

from filelock import BaseFileLock, FileLock

DATABASE = "zhaniao.sqlite3"
KEY = "secret-key"


def create(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def private_file(path: Path) -> Path:
    """Make sure that `path` exists, for its owner alone even in a folder that others can read."""
    if not path.exists():
        create(path.parent)
        path.touch(mode=0o600)
    return path


def with_log(database: Path) -> list[Path]:
    """An SQLite database's files. The log holds its latest commits."""
    return [path for path in (database, Path(f"{database}-wal")) if path.exists()]


def server_lock(folder: Path) -> BaseFileLock:
    """Held by the one server of a folder. Raises `filelock.Timeout` while another has it."""
    return FileLock(folder / "server.lock", blocking=False)


def secret_key(folder: Path) -> str:
    """The site's key, generated on first use."""
    path = private_file(folder / KEY)
    with FileLock(folder / "secret-key.lock"):
        if not path.stat().st_size:
            path.write_text(secrets.token_urlsafe(48), encoding="ascii")
        return path.read_text(encoding="utf-8").strip()
