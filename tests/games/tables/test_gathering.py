import asyncio

import pytest

from games.tables.gathering import Gatherer


async def here(work, *arguments):
    return work(*arguments)


@pytest.mark.parametrize(
    ("failure", "outcomes"),
    [(None, [6, 6, 6]), (ValueError, [1, ValueError, 3]), (OSError, [OSError] * 3)],
)
def test_items_share_a_commit_and_only_an_outage_fails_them_all(failure, outcomes):
    def commit(items):
        if failure and 2 in items:
            raise failure
        return sum(items)

    async def add_three():
        gatherer = Gatherer(here, commit, lambda: 0)
        return await asyncio.gather(*map(gatherer.add, [1, 2, 3]), return_exceptions=True)

    results = asyncio.run(add_three())
    assert [each if isinstance(each, int) else type(each) for each in results] == outcomes
