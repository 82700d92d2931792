import pytest

from tests import rigged
from tests.browser.pages import HOME_NAME, Site, TablePage, Visitors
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
    env = UNPAUSED["env"] | {"SITE_URL": f"http://{HOME_NAME}"}
    server = Server(tmp_path_factory.mktemp("site") / "data", **UNPAUSED | {"env": env})
    try:
        server.wait_until_ready()
        site = Site(server)
        site.set_rooms(**UNHURRIED)
        yield site
    finally:
        server.kill()


@pytest.fixture(scope="session")
def _regulars(browser):
    """Browsers that keep their cache and their practice table from test to test."""
    with Visitors(browser) as visitors:
        yield visitors, {}


@pytest.fixture
def stage(shared_site, visitors, _regulars):
    """`stage(view)` opens the real page on a socket that the test plays the server of.

    With `newcomer`, the account is the test's own, and sits at a gold table.
    """
    regulars, seats = _regulars
    tables = []

    def open_table(view, *, newcomer=False, **options):
        options = {"viewport": {"width": 844, "height": 390}} | options
        if newcomer:
            table = StagedTable(visitors.new_page(**options), view)
            table.quick_start(shared_site, "xiangyin")  # the longest title
        else:
            if str(options) not in seats:
                regular = TablePage(regulars.new_page(**options))
                url = regular.post(f"{shared_site.url}/practice/")
                seats[str(options)] = regular.page.context, url
            context, url = seats[str(options)]
            table = StagedTable(context.new_page(), view)
            table.page.goto(url)
        tables.append(table)
        table.wait_until("live")
        return table

    yield open_table
    for table in tables:
        table.page.close()
    regulars.check()
