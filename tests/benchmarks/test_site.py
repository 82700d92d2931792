"""The benchmark of a big site, on tiny ones."""

import pytest

from tests.benchmarks.test_chaos import run
from tests.test_access import ROWS

pytestmark = pytest.mark.several


def test_every_route_task_and_command_is_measured():
    """Its commands fail unless the filled books agree. Its verdicts on time are not tested."""
    sizes = "--small=400", "--middle=1600", "--hands=1600", "--queue=16"
    _code, report = run("site.py", *sizes, "--rounds=0")
    results = {result["name"]: result for result in report["results"]}
    for scene, rows in ROWS.items():
        for row in (row for row in rows if row.method != "SOCKET"):
            result = results[f"{row.method} {row.path} [{scene}]"]
            assert result["small"]["outcome"] == result["big"]["outcome"] < "500", result
    assert results["games.rooms.tasks.settle_hands"]["big"]["queries"] > 5
    for name in "matching", "audit", "replay", "export of a player's data":
        first, last = results[name]["points"]
        assert 0 < first["size"] < last["size"]
