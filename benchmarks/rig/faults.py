"""Things that go wrong with a running site, each for a while."""

import random
import resource
import signal
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from benchmarks.rig.services import Service
from benchmarks.rig.site import Site

Fault = Callable[[float], None]
"""Lasts for about that many seconds, and then mends what it broke."""


def faults_of(site: Site) -> dict[str, Fault]:
    faults: dict[str, Fault] = {}
    for name, part in site.parts.items():
        for verb, harm in ("kill", _kill), ("restart", _restart), ("freeze", _freeze):
            faults[f"{verb} {name}"] = lambda seconds, harm=harm, part=part: harm(part, seconds)
    if "postgres" not in site.parts:
        faults["lock the database"] = lambda seconds: _lock(site, seconds)
        faults["fill the disk"] = lambda seconds: _fill(site.servers[0], seconds)
    return faults


def in_random_order(faults: dict[str, Fault], count: int, rng: random.Random) -> list[str]:
    """Every fault has a turn before any has another."""
    names: list[str] = []
    while len(names) < count:
        names += rng.sample(list(faults), len(faults))
    return names[:count]


def _kill(part: Service, seconds: float) -> None:
    part.kill()
    time.sleep(seconds)
    part.start()


def _restart(part: Service, seconds: float) -> None:
    part.stop()
    part.start()


def _freeze(part: Service, seconds: float) -> None:
    part.signal(signal.SIGSTOP)
    time.sleep(seconds)
    part.signal(signal.SIGCONT)


def _lock(site: Site, seconds: float) -> None:
    with closing(sqlite3.connect(site.folder / "data/zhaniao.sqlite3", timeout=60)) as database:
        database.execute("BEGIN IMMEDIATE")
        time.sleep(seconds)


def _fill(part: Service, seconds: float) -> None:
    with disk_full(part.pids()[0]):
        time.sleep(seconds)


@contextmanager
def disk_full(pid: int) -> Iterator[None]:
    """Every write to a file fails, as the process may not write past a file's first byte."""
    limits = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, limits[1]))
    try:
        yield
    finally:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)
