from playwright.sync_api import expect

from tests.servers import PATIENCE


def test_a_visitor_checks_in_without_a_reload_and_can_then_play(browser, serve):
    server = serve()
    with browser.new_context(base_url=server.url, locale="zh-CN") as context:
        page = context.new_page()
        page.goto("/")
        page.evaluate("window.neverReloaded = true")
        page.get_by_role("button", name="领取 2,000").click()
        expect(page.locator("#balance")).to_have_text("22,000", timeout=PATIENCE * 1000)
        expect(page.locator("#check-in")).to_contain_text("今日已领")
        assert page.evaluate("window.neverReloaded")
        with page.expect_response("**/play/") as queueing:
            page.get_by_role("button", name="快速开始").click()
        assert queueing.value.status == 302
