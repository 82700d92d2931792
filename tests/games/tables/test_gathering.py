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
        return [sum(items)] * len(items)

    async def add_three():
        gatherer = Gatherer(here, commit)
        return await asyncio.gather(*map(gatherer, [1, 2, 3]), return_exceptions=True)

    results = asyncio.run(add_three())
    assert [each if isinstance(each, int) else type(each) for each in results] == outcomes


async def test_batches_are_capped_errors_are_an_items_own_and_the_cancelled_are_dropped():
    batches = []

    def work(items):
        batches.append(items)
        return [KeyError() if item == 3 else -item for item in items]

    futures = list(map(Gatherer(here, work, most=2), [1, 2, 3, 4]))
    futures.pop(1).cancel()
    first, error, last = await asyncio.gather(*futures, return_exceptions=True)
    assert (first, type(error), last, batches) == (-1, KeyError, -4, [[1, 3], [4]])
