"""Does the database work of all this process's tables, each kind in batches."""

from collections.abc import Callable, Sized
from functools import partial

from games.tables import database, journal, services, snapshots, vetting
from games.tables.gathering import Gatherer

BUSY_TABLES = 100
"""With this many, batches are as far apart as they get. A few tables have no need to wait."""
MOVES_GATHER_SECONDS = 0.02
OTHERS_GATHER_SECONDS = 0.1


class Clerk:
    """Each of its jobs is called with one item, and awaited for that item's result."""

    def __init__(self, tables: Sized, holder: str) -> None:
        def up_to(seconds: float) -> Callable[[], float]:
            return lambda: seconds * min(len(tables) / BUSY_TABLES, 1)

        moves, others = up_to(MOVES_GATHER_SECONDS), up_to(OTHERS_GATHER_SECONDS)
        self.append = Gatherer(database.run_urgently, journal.commit, moves)
        self.vet = Gatherer(database.run, vetting.vet, others)
        self.take_over = Gatherer(database.run, partial(snapshots.take_over, holder), others)
        self.refresh = Gatherer(database.run, snapshots.refresh, others)
        self.mark = Gatherer(database.run, services.mark, others)
