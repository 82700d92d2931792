"""Jobs that must read all of their input: what each unit of it costs, and the memory they take."""

import gc
import os
import subprocess
import time
from collections.abc import Iterator, Sequence
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from django.db import connection
from django.utils import timezone

from accounts.models import User
from accounts.privacy import delete_account
from benchmarks.rig.site import MANAGE
from benchmarks.sizes.costs import undone
from benchmarks.sizes.people import KEENEST
from benchmarks.sizes.sites import Site
from games.history.audit.checks import CHECKS
from games.history.audit.models import Audit
from games.history.audit.running import advance
from games.rooms import matching
from games.rooms.models import Ticket
from games.tables.models import Seat
from tests.games.rooms.helpers import queued, room
from tests.servers import environment

MOST_TIMES_A_UNIT = 2
MOST_MIB_MORE = 16
AUDIT_SLICES = 20


class Point(NamedTuple):
    size: int
    seconds: float
    mib: float | None = None
    """The process's peak."""


class Growth(NamedTuple):
    name: str
    unit: str
    points: list[Point]

    @property
    def fault(self) -> str:
        first, last = self.points[0], self.points[-1]
        if (ratio := last.seconds / last.size / (first.seconds / first.size)) > MOST_TIMES_A_UNIT:
            return f"takes {ratio:.1f} times as long a {self.unit}"
        if first.mib and (more := last.mib - first.mib) > MOST_MIB_MORE:
            return f"takes {more:.0f} MiB more"
        return ""

    def __str__(self) -> str:
        return f"{self.name}: " + "; ".join(
            f"{size:,} {self.unit}s in {seconds:.2f} s" + (f" and {mib} MiB" if mib else "")
            for size, seconds, mib in self.points
        )

    def as_json(self) -> dict[str, Any]:
        points = [point._asdict() for point in self.points]
        return self._asdict() | {"points": points, "fault": self.fault}


def of_matching(site: Site, queues: Sequence[int]) -> Growth:
    points = []
    for length in queues:
        with undone(site):
            queued(room(), *[20_000] * length)
            Ticket.objects.update(seen_at=timezone.now() + timedelta(hours=1))
            gc.collect()  # or the time would include clearing up after the lines above
            start = time.process_time()
            matching.match(room().pk)
            points.append(Point(length, time.process_time() - start))
            assert Seat.objects.count() == length
    return Growth("matching", "player", points)


def of_erasing(sites: Sequence[Site]) -> Growth:
    points = []
    for site in sites:
        with undone(site):
            keenest = User.objects.get(pk=KEENEST)
            hands, start = keenest.played.count(), time.process_time()
            delete_account(keenest)
            points.append(Point(hands, time.process_time() - start))
    return Growth("deleting an account", "hand", points)


def of_audit_slices(sites: Sequence[Site]) -> Growth:
    """The time of a whole audit, from batches spread evenly over each table."""
    seconds = dict.fromkeys(sites, 0.0)
    for stage, check in enumerate(CHECKS):
        for site in sites:
            with site.in_use():
                total, start, rows = check.after(0).count(), time.process_time(), 0
                for number in range(AUDIT_SLICES):
                    audit = Audit(stage=stage, cursor=total * number // AUDIT_SLICES)
                    assert not advance(audit), audit.differences
                    rows += audit.rows
                seconds[site] += (time.process_time() - start) * total / max(rows, 1)
    return Growth("audit, from slices", "hand", [Point(s.hands, seconds[s]) for s in sites])


def of_commands(sites: Sequence[Site]) -> Iterator[Growth]:
    """Each in a process of its own, with its start-up."""
    points: dict[str, list[Point]] = {}
    for site in sites:
        with TemporaryDirectory() as folder:
            for name, point in _commands(site, Path(folder)):
                points.setdefault(name, []).append(point)
    return (Growth(name, "hand", measured) for name, measured in points.items())


def _commands(site: Site, scratch: Path) -> Iterator[tuple[str, Point]]:
    def run(name: str, *arguments: object, folder: Path = site.folder) -> tuple[str, Point]:
        return name, Point(site.hands, *run_command(folder, name, *arguments))

    records = scratch / "records.jsonl"
    with site.in_use(), records.open("w") as file:
        stored = connection.cursor().execute("SELECT data FROM tables_handrecord")
        file.writelines(f"{data}\n" for (data,) in stored)
    yield run("audit")
    yield run("replay", "--json", records)
    yield run("backup", scratch)
    yield run("restore", *scratch.glob("*.zip"), folder=scratch / "restored")


def run_command(folder: Path, *arguments: object) -> tuple[float, float]:
    """Its CPU time and its peak in MiB, which `wait4` would confuse with this process's."""
    process = subprocess.Popen(  # noqa: S603
        [*MANAGE, *map(str, arguments), "--verbosity=0"],
        env=environment({"ZHANIAO_DATA_DIR": str(folder)}),
        stdout=subprocess.DEVNULL,
    )
    mib = 0.0
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        mib = peak_mib(process.pid) or mib
        time.sleep(0.05)
    process.returncode = os.waitstatus_to_exitcode(ended[1])
    assert not process.returncode, arguments
    return ended[2].ru_utime + ended[2].ru_stime, mib


def peak_mib(pid: int) -> float:
    """Nought for a process that has ended."""
    _, _, peak = Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")
    return round(int(peak.split()[0]) / 1024, 1) if peak else 0
