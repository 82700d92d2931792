import shutil

import pytest

from tests import rigged
from tests.browser.pages import HOME_NAME, Site, Visitors
from tests.browser.regulars import Regulars
from tests.browser.staging import StagedTable
from tests.servers import Server

UNPAUSED = {"env": {"ZHANIAO_PACE": "0"}, "command": rigged.COMMAND}
UNHURRIED = {"turn_seconds": 600, "claim_seconds": 600, "bot_wait_seconds": 0}


@pytest.fixture
def visitors(browser):
    """Any console error, uncaught exception or CSP violation in their pages fails the test."""
    with Visitors(browser) as visitors:
        yield visitors


@pytest.fixture(scope="session")
def _regulars(browser):
    with Regulars(browser) as regulars:
        yield regulars


@pytest.fixture
def regulars(_regulars):
    """Like `visitors`, at half the cost. `regulars.phone()` is a player with no account yet."""
    yield _regulars
    _regulars.recall()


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
def shared_site(tmp_path_factory, _migrated):
    """`site`, for tests that do not mind what others have left on it."""
    env = UNPAUSED["env"] | {"SITE_URL": f"http://{HOME_NAME}"}
    data_dir = shutil.copytree(_migrated, tmp_path_factory.mktemp("site") / "data")
    server = Server(data_dir, **UNPAUSED | {"env": env})
    try:
        server.wait_until_ready()
        site = Site(server)
        site.set_rooms(**UNHURRIED)
        yield site
    finally:
        server.kill()


@pytest.fixture(scope="session")
def _stagehand():
    """The cookies of the one account that staged tables share."""
    return []


@pytest.fixture
def stage(shared_site, visitors, regulars, _stagehand):
    """`stage(view)` opens a gold table's real page on a socket that the test plays the server of.

    With `newcomer`, the browser and the account are the test's own, to change as it likes.
    """

    def open_table(view, *, newcomer=False, **options):
        options = {"viewport": {"width": 844, "height": 390}} | options
        page = visitors.new_page(**options) if newcomer else regulars.lend("staged", **options)
        table, cookies = StagedTable(page, view), [] if newcomer else _stagehand
        page.context.add_cookies(cookies)
        page.goto(table.seat(shared_site) or table.queue(shared_site, "xiangyin"))
        cookies[:] = page.context.cookies()
        table.wait_until("live")
        return table

    return open_table
