import pytest

from tests import rigged
from tests.browser.pages import Site, Visitors
from tests.browser.staging import StagedTable


@pytest.fixture
def visitors(browser):
    """Any console error, uncaught exception or CSP violation in their pages fails the test."""
    with Visitors(browser) as visitors:
        yield visitors


@pytest.fixture(scope="module")
def _server(serve_for_module):
    return serve_for_module(env={"ZHANIAO_PACE": "0"}, command=rigged.COMMAND)


@pytest.fixture
def site(_server):
    """A server with no deliberate pauses and with timers that no slow machine runs into."""
    site = Site(_server)
    site.set_rooms(turn_seconds=600, claim_seconds=600, bot_wait_seconds=0)
    return site


@pytest.fixture
def stage(site, visitors):
    """`stage(view)` opens the real page on a socket that the test plays the server of."""

    def open_table(view, **options):
        table = StagedTable(visitors.new_page(**options), view)
        table.quick_start(site, "xiangyin")  # the longest title
        table.wait_until("live")
        return table

    return open_table
