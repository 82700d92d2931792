"""What a piece of work costs on the small site and on the big one, measured in turn."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db import connection, transaction

from benchmarks.sizes.sites import Site
from tests.work import counting

MOST_TIMES_AS_LONG = 2
Work = Callable[[], object]


class Cost(NamedTuple):
    ms: float
    queries: int
    steps: int
    """Of SQLite's virtual machine. Unlike the time, it is the same in every run."""
    outcome: str


class Comparison(NamedTuple):
    name: str
    small: Cost
    big: Cost

    @property
    def ratio(self) -> float:
        return self.big.ms / self.small.ms

    @property
    def fault(self) -> str:
        if self.big.outcome != self.small.outcome:
            return f"gives {self.big.outcome}, not {self.small.outcome}"
        if self.big.queries > self.small.queries:
            return f"makes {self.big.queries} queries, not {self.small.queries}"
        return f"takes {self.ratio:.1f} times as long" if self.ratio > MOST_TIMES_AS_LONG else ""

    def __str__(self) -> str:
        small, big = self.small, self.big
        return (
            f"{self.ratio:5.2f} times {small.ms:7.1f} {big.ms:7.1f} ms {small.queries:3} "
            f"{big.queries:3} queries {small.steps:7} {big.steps:8} steps  {self.name}"
        )

    def as_json(self) -> dict[str, Any]:
        costs = {"small": self.small._asdict(), "big": self.big._asdict()}
        return {"name": self.name, "ratio": round(self.ratio, 2), **costs, "fault": self.fault}


@contextmanager
def undone(site: Site) -> Iterator[None]:
    with site.in_use(), transaction.atomic():
        yield
        with site.in_use():
            transaction.set_rollback(True)


def compare(name: str, works: Sequence[tuple[Site, Work]], rounds: int) -> Comparison:
    """The least time of several rounds, and of more if it looks bad, as others share the CPU."""
    costs = [_counted(*each) for each in works]
    for done in range(3 * rounds):
        if done >= rounds and not 1.3 < Comparison(name, *costs).ratio < 5:
            break
        costs = [
            cost._replace(ms=min(cost.ms, _timed(*each)))
            for cost, each in zip(costs, works, strict=True)
        ]
    return Comparison(name, *costs)


def _counted(site: Site, work: Work) -> Cost:
    ms = _timed(site, work)  # first, so that what the process does only once is not counted
    with undone(site), counting(connection) as count:
        cache.clear()
        outcome = work()
    return Cost(ms, count.queries, count.steps, str(outcome))


def _timed(site: Site, work: Work) -> float:
    with undone(site):
        cache.clear()
        start = time.process_time()
        work()
        return round((time.process_time() - start) * 1000, 3)
