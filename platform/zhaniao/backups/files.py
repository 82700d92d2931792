"""Writing files so that a kill or a power cut leaves either all of one or none."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from filelock import FileLock

from zhaniao import data


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    """An empty, private folder inside `folder`, for one job at a time."""
    path = folder / ".zhaniao-unfinished"
    data.create(folder)
    with FileLock(path.with_suffix(".lock")):
        shutil.rmtree(path, ignore_errors=True)  # what a killed job left
        data.create(path)
        try:
            yield path
        finally:
            shutil.rmtree(path)


def pack(members: Iterable[Path], workshop: Path, target: Path) -> None:
    unfinished = workshop / "archive"
    with ZipFile(unfinished, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for member in members:
            archive.write(member, member.name)
    put_in_place(unfinished, target)


def put_in_place(finished: Path, target: Path) -> None:
    finished.chmod(0o600)
    with finished.open("rb+") as file:
        os.fsync(file)
    finished.replace(target)
    if os.name == "posix":  # Windows cannot open a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
