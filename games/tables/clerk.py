"""Does the database work of all this process's tables, each kind in batches."""

from collections.abc import Callable, Sized
from functools import partial

from games.tables import database, journal, services, snapshots, vetting
from games.tables.gathering import Gatherer

BUSY_TABLES = 100
"""With this many, batches are as far apart as they get. A few tables have no need to wait."""
AWAITED_GATHER_SECONDS = 0.02
"""For moves and arrivals, where somebody is watching for the answer."""
OTHERS_GATHER_SECONDS = 0.1


class Clerk:
    """Each of its jobs is called with one item, and awaited for that item's result."""

    def __init__(self, tables: Sized, holder: str) -> None:
        def up_to(seconds: float) -> Callable[[], float]:
            return lambda: seconds * min(len(tables) / BUSY_TABLES, 1)

        soon, later = up_to(AWAITED_GATHER_SECONDS), up_to(OTHERS_GATHER_SECONDS)
        self.append = Gatherer(database.run_urgently, journal.commit, soon)
        self.vet = Gatherer(database.run, vetting.vet, soon)
        self.take_over = Gatherer(database.run, partial(snapshots.take_over, holder), soon)
        self.refresh = Gatherer(database.run, snapshots.refresh, later)
        self.mark = Gatherer(database.run, services.mark, later)
