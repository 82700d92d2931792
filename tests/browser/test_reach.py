"""The site on a slow link, an old browser, a home network and a home screen."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.inspector import Inspector
from tests.browser.pages import CALM, HOME_NAME, TablePage
from tests.conftest import CHROMIUM_FLAGS, CHROMIUM_NAMES
from tests.games.deals import DEALT_WIN

MOST_BYTES = 150_000


def responses_to(page, url):
    """Every response to opening a table, and the bytes of each, headers included."""
    session = page.context.new_cdp_session(page)
    responses, sizes = [], []
    session.on("Network.responseReceived", lambda event: responses.append(event["response"]))
    session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    session.send("Network.enable")
    page.goto(url, wait_until="networkidle")
    expect(page.locator(".compass")).to_be_visible()
    return [response for response in responses if not response["url"].startswith("data:")], sizes


@pytest.mark.parametrize("kind", ["gold", "friend"])
def test_a_first_visit_to_a_table_is_light_local_and_cached(shared_site, visitors, kind):
    shared_site.stack(**DEALT_WIN)
    table = TablePage(visitors.new_page(**CALM))
    if kind == "gold":
        url = table.queue(shared_site, "hunan")
    else:
        url = table.post(f"{shared_site.url}/practice/?variant=hunan")
    responses, sizes = responses_to(table.page, url)
    print(f"{sum(sizes)} bytes in {len(sizes)} responses")  # noqa: T201 (see docs/table.md)
    assert MOST_BYTES / 2 < sum(sizes) <= MOST_BYTES
    assert all(response["url"].startswith(f"{shared_site.url}/") for response in responses)
    static = [response["headers"] for response in responses if "/static/" in response["url"]]
    assert {"immutable" in str(headers) for headers in static} == {True}


def test_an_old_browser_is_told_so_in_chinese(shared_site, visitors):
    page = visitors.new_page(locale="fr")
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
        install_and_go_offline(page, f"{shared_site.url}/friends/join/")

        # As in WeChat
        page.add_init_script("delete window.speechSynthesis")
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

        table.go_to_lobby()
        assert table.gold_in_lobby() == 20_000
        page.get_by_role("link", name="创建房间").click()
        table.press("创建房间")
        table.press("复制链接")
        expect(table.button("已复制")).to_be_visible()


def install_and_go_offline(page, url):
    page.goto(url)
    verdict = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert verdict == {"installabilityErrors": []}

    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    assert page.reload().from_service_worker
    page.context.set_offline(True)
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("连不上网")
    with Inspector() as inspector:
        inspector.look(page, "offline")
    page.context.set_offline(False)
    page.get_by_role("link", name="重试").click()
    expect(page.get_by_label("房间号")).to_be_visible()
    assert page.evaluate("caches.keys()") == []

    with page.context.expect_event("serviceworker") as worker:
        page.get_by_role("button", name="English").click()
    assert "<h1>No connection</h1>" in worker.value.evaluate("offline().text()")
