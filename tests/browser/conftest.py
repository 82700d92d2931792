import pytest

from tests import rigged
from tests.browser.pages import Site, Visitors
from tests.browser.staging import StagedTable
from tests.servers import Server

UNPAUSED = {"env": {"ZHANIAO_PACE": "0"}, "command": rigged.COMMAND}
UNHURRIED = {"turn_seconds": 600, "claim_seconds": 600, "bot_wait_seconds": 0}


@pytest.fixture
def visitors(browser):
    """Any console error, uncaught exception or CSP violation in their pages fails the test."""
    with Visitors(browser) as visitors:
        yield visitors


@pytest.fixture(scope="module")
def _server(serve_for_module):
    return serve_for_module(**UNPAUSED)


@pytest.fixture
def site(_server):
    """A server with no deliberate pauses and with timers that no slow machine runs into."""
    site = Site(_server)
    site.set_rooms(**UNHURRIED)
    return site


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory):
    """`site`, for tests that do not mind what others have left on it."""
    server = Server(tmp_path_factory.mktemp("site") / "data", **UNPAUSED)
    try:
        server.wait_until_ready()
        site = Site(server)
        site.set_rooms(**UNHURRIED)
        yield site
    finally:
        server.kill()


@pytest.fixture
def stage(shared_site, visitors):
    """`stage(view)` opens the real page on a socket that the test plays the server of."""

    def open_table(view, *, gold=False, **options):
        table = StagedTable(visitors.new_page(**options), view)
        if gold:
            table.quick_start(shared_site, "xiangyin")  # the longest title
        else:
            table.practise(shared_site, "xiangyin")
        table.wait_until("live")
        return table

    return open_table
