import asyncio
import gc
import weakref
from itertools import count

import pytest

from zhaniao import collector


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def _restored():
    thresholds = gc.get_threshold()
    gc.set_threshold(10**6)
    yield
    gc.set_threshold(*thresholds)
    gc.unfreeze()


@pytest.mark.skipif(not collector.HAS_GENERATIONS, reason="this Python is left to collect")
@pytest.mark.usefixtures("_restored")
async def test_young_garbage_goes_at_once_and_old_garbage_in_the_end(monkeypatch):
    ticks, held, knots, alive = count(), [], [], []

    async def tick(_seconds):
        match next(ticks):
            case 0:
                held.append(Knot())
                knots.extend(map(weakref.ref, [Knot(), *held]))
            case 1:
                held.clear()
            case 5:
                raise asyncio.CancelledError
        alive.append([knot() is not None for knot in knots])

    monkeypatch.setattr(collector, "WHOLE_EVERY", 4)
    monkeypatch.setattr(collector.asyncio, "sleep", tick)
    with pytest.raises(asyncio.CancelledError):
        await collector.keep_collecting()
    assert alive[1:] == [[False, True]] * 3 + [[False, False]]


@pytest.mark.skipif(not collector.HAS_GENERATIONS, reason="this Python is left to collect")
@pytest.mark.usefixtures("_restored")
async def test_memory_that_grows_by_half_brings_on_a_whole_collection(monkeypatch):
    sizes, blocks, generations = [1400, 1600, 2300, 2500], [1000], []

    async def tick(_seconds):
        if not sizes:
            raise asyncio.CancelledError
        blocks.append(sizes.pop(0))

    monkeypatch.setattr(collector.asyncio, "sleep", tick)
    monkeypatch.setattr(collector.sys, "getallocatedblocks", lambda: blocks[-1])
    monkeypatch.setattr(
        collector.gc, "collect", lambda generation=2: generations.append(generation)
    )
    with pytest.raises(asyncio.CancelledError):
        await collector.keep_collecting()
    assert generations == [1, 2, 1, 2]
