"""Many hands to a transaction, since a statement costs little more for many rows than for one."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from games.tables.database import is_outage

_Item = TypeVar("_Item")

BATCH = 20
"""On SQLite every table's next move waits for the transaction, so it must stay short."""


def in_batches(
    work: Callable[[Sequence[_Item]], object],
    items: Sequence[_Item],
    on_fault: Callable[[_Item], None] = lambda _item: None,
) -> None:
    """A batch that meets a bug is done again one by one. The faults are raised at the end."""
    faults = []
    batches = [items[start : start + BATCH] for start in range(0, len(items), BATCH)]
    for batch in batches:
        try:
            work(batch)
        except Exception as error:
            if is_outage(error):
                raise
            faults.append(error)
            if len(batch) > 1:
                batches.extend([item] for item in batch)
            else:
                on_fault(batch[0])
    if faults:
        raise ExceptionGroup("some hands have broken down", faults)
