"""Running Python's collector by the clock, so that its pauses are short and garbage is brief.

By itself it waits until objects have grown in number. At tables they are only replaced, so it would
wait long, and then stop them all while it went through everything that was made meanwhile.
"""

import asyncio
import gc
import sys
from itertools import count

YOUNG_SECONDS = 0.2
WHOLE_EVERY = 3000
"""Collections, which is ten minutes. This one is for garbage that was still in use when young."""
MOST_GROWTH = 1.5
"""Since the last whole collection. Long requests can leave much such garbage in ten minutes."""
HAS_GENERATIONS = not (3, 14) <= sys.version_info < (3, 14, 5)
"""Those few releases collect in increments instead, and are left to it."""
_NEVER = 2**30


async def keep_collecting() -> None:
    gc.freeze()  # what is loaded by now stays, so no collection need walk it
    if not HAS_GENERATIONS:
        return
    young, middle, _old = gc.get_threshold()
    gc.set_threshold(young, middle, _NEVER)  # a burst of garbage is still collected as it comes
    in_use = sys.getallocatedblocks()
    for number in count(1):
        await asyncio.sleep(YOUNG_SECONDS)
        if number % WHOLE_EVERY and sys.getallocatedblocks() <= MOST_GROWTH * in_use:
            gc.collect(1)
        else:
            gc.collect()
            in_use = sys.getallocatedblocks()
