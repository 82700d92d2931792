"""The site on a slow link, an old browser, a home network and a home screen."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.pages import CALM, HOME_NAME, TablePage
from tests.conftest import CHROMIUM_FLAGS, CHROMIUM_NAMES
from tests.games.deals import DEALT_WIN

MOST_BYTES = 150_000


def first_visit(page):
    """The bytes, headers included, of every response to loading `page` again with nothing kept."""
    session = page.context.new_cdp_session(page)
    sizes = []
    session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    session.send("Network.enable")
    session.send("Network.clearBrowserCache")
    page.reload()
    expect(page.locator(".compass")).to_be_visible()
    page.wait_for_load_state("networkidle")
    return sizes


@pytest.mark.parametrize("start", [TablePage.quick_start, TablePage.practise])
def test_a_first_visit_to_a_table_is_light(shared_site, visitors, start):
    shared_site.stack(**DEALT_WIN)
    table = start(TablePage(visitors.new_page(**CALM)), shared_site, "hunan")
    table.wait_until("live")
    sizes = first_visit(table.page)
    print(f"{sum(sizes)} bytes in {len(sizes)} responses")  # noqa: T201 (see docs/table.md)
    assert MOST_BYTES / 2 < sum(sizes) <= MOST_BYTES


def test_an_old_browser_is_told_so_in_chinese(shared_site, visitors):
    page = visitors.new_page()
    page.add_init_script("CSS.supports = (property) => property !== 'container-type'")
    page.goto(shared_site.url)
    expect(page.get_by_role("alert")).to_contain_text("浏览器版本太旧")
    expect(page.locator("button.quick")).to_be_hidden()


def test_it_installs_in_a_secure_context_and_plays_outside_one(shared_site, browser, tmp_path):
    shared_site.stack(**DEALT_WIN)
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)))
    flags = [*CHROMIUM_FLAGS, f"--host-resolver-rules=MAP {HOME_NAME} 127.0.0.1"]
    # Chromium installs nothing from the private windows that the other tests use.
    with browser.browser_type.launch_persistent_context(
        tmp_path, executable_path=path, args=flags, locale="zh-CN", **CALM
    ) as context:
        page = context.pages[0]
        page.goto(shared_site.url)
        verdict = context.new_cdp_session(page).send("Page.getInstallabilityErrors")
        assert verdict == {"installabilityErrors": []}

        page.goto(f"http://{HOME_NAME}:{shared_site.server.port}/")
        assert not page.evaluate("isSecureContext")
        table = TablePage(page)
        table.press("人机练习")
        with page.expect_response("**/table-settings/") as saved:
            table.switch("large_text")
        assert saved.value.ok
        table.press("不飘")
        table.press("自摸")
        assert table.result()[0] > 0
        assert page.page_errors() == []
