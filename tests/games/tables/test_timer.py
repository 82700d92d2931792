"""A table's one timer, which is moved only when it would go off too late."""

import asyncio
import time
from types import SimpleNamespace

import pytest

from games.tables.live import LiveTable
from games.tables.schedule import Due


@pytest.mark.parametrize(("first", "second"), [(600, 0.05), (0.01, 0.05)])
async def test_a_table_acts_at_its_latest_deadline_whatever_came_before(first, second):
    table, acted, now = LiveTable(1, None, None), asyncio.Future(), time.time()

    async def step(_change):
        acted.set_result(time.time())

    table._step, table.sitting = step, SimpleNamespace(next_due=lambda: due)
    for seconds in first, second:
        table._set_timer(due := Due(now + seconds, list))
    assert await asyncio.wait_for(acted, 30) >= now + second
