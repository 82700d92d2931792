"""Fixtures for the real parts: servers in their own processes, and Chromium."""

import os
import shutil
import subprocess

import pytest
from django.core.cache import cache
from django.db import connections
from django.utils import translation
from playwright.sync_api import sync_playwright

from benchmarks.rig.services import Postgres, Redis
from tests.servers import MANAGE, Process, Server, environment
from tests.triggers import lift_triggers

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
# This replaces Playwright's own list. The last ones would load a hidden toolbar in each window.
UNWANTED_FEATURES = (
    "HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,RenderDocument,Translate,"
    "SpareRendererForSitePerProcess,WebUIOmniboxAimPopup,WebUIOmniboxPopup"
)
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    f"--disable-features={UNWANTED_FEATURES}",
    "--disable-gpu",
    "--disable-quic",
]
NO_CHROMIUM = (
    "the browser tests need Chromium on PATH. On Debian: apt install chromium fonts-noto-cjk"
)


@pytest.fixture(autouse=True)
def _forget_last_test():
    """Rate limits live in the cache, and a request leaves its language active."""
    cache.clear()
    translation.deactivate()


@pytest.fixture(autouse=True, scope="session")
def _flush_past_the_triggers():
    """Django empties every table after a test that commits. Its `post_migrate` guards them anew."""
    operations = type(connections["default"].ops)
    flush = operations.execute_sql_flush

    def lift_and_flush(self, statements):
        lift_triggers()
        flush(self, statements)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(operations, "execute_sql_flush", lift_and_flush)
        yield


@pytest.fixture(scope="session")
def _migrated(tmp_path_factory):
    """A new site's database. Copying it spares each server a third of its start."""
    folder = tmp_path_factory.mktemp("migrated")
    command = [*MANAGE, "migrate", "--verbosity=0", "--data-dir", folder]
    subprocess.run(command, env=environment(), check=True)
    return folder


def _servers(tmp_path_factory, migrated):
    started = []

    def start(env=None, data_dir=None, port=None, *, ready=True, **options):
        data_dir = data_dir or shutil.copytree(migrated, tmp_path_factory.mktemp("site") / "data")
        server = Server(data_dir, env=env, port=port, **options)
        started.append(server)
        if ready:
            server.wait_until_ready()
        return server

    yield start
    for server in started:
        server.kill()
        print(server.output)  # noqa: T201 (pytest shows it when a test fails)


@pytest.fixture
def serve(tmp_path_factory, _migrated):
    """`serve(env=, data_dir=, port=)` starts a `Server` that lasts until the test ends."""
    yield from _servers(tmp_path_factory, _migrated)


@pytest.fixture(scope="module")
def serve_for_module(tmp_path_factory, _migrated):
    """`serve`, for fixtures that a module's tests share."""
    yield from _servers(tmp_path_factory, _migrated)


@pytest.fixture
def launch():
    """`launch(*MANAGE, "worker", env=)` starts a `Process` that lasts until the test ends."""
    started = []

    def start(*command, **options):
        started.append(Process(command, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        print(process.output)  # noqa: T201


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    """A private server. A test that stops it starts it again."""
    with Postgres(tmp_path_factory.mktemp("postgres")) as service:
        yield service


@pytest.fixture
def redis(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as service:
        yield service


@pytest.fixture
def several(postgres, redis, tmp_path):
    """The environment of a new site with several servers, for tests marked `several`."""
    return {
        "DATABASE_URL": postgres.new_database(),
        "REDIS_URL": redis.url,
        "ZHANIAO_DATA_DIR": str(tmp_path / "data"),
        "ZHANIAO_SECRET_KEY": "the same for every server of the test, and long enough",
    }


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if path is None:
        pytest.skip(NO_CHROMIUM)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django takes Playwright's parked event loop for async code that a query would block.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        with playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS) as chromium:
            yield chromium


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_collection_modifyitems(items):
    """Browser tests go last: while Playwright's event loop lives, no other can run here."""
    for item in items:
        # A file's tests share its servers, so they go to one worker, in at most two lots.
        lot = item.nodeid.partition(".py")[0]
        item.add_marker(
            pytest.mark.xdist_group(lot + "-browser" * ("browser" in item.fixturenames))
        )
        if "browser" in item.fixturenames:
            item.add_marker("browser")
    yield
    items.sort(key=lambda item: "browser" in item.fixturenames)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") == "true" and reporter.stats.get("skipped"):
        reporter.write_line("\nIn CI no test may be skipped.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
