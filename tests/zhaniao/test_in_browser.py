"""An operator's first minutes, in Chromium."""

from playwright.sync_api import expect

from tests.zhaniao.probe.client import PROBE

PASSWORD = "three-birds-in-hand"
ECHO = """() => new Promise((resolve, reject) => {
    const socket = new WebSocket(`ws://${location.host}/echo`);
    socket.onopen = () => socket.send("hello");
    socket.onmessage = (event) => resolve(event.data);
    socket.onerror = reject;
})"""
INLINE_SCRIPT = """() => new Promise((resolve) => {
    document.onsecuritypolicyviolation = (event) => resolve(event.effectiveDirective);
    document.head.append(Object.assign(document.createElement("script"), {text: "0"}));
})"""


def test_the_owner_signs_up_and_manages_the_site(serve, browser):
    server = serve(env=PROBE)
    link = server.wait_for(r"http\S+/accounts/owner/\S+")[0]
    with browser.new_context(locale="zh-CN") as context:
        page = context.new_page()
        complaints = []
        page.on("console", lambda message: complaints.append(message.text))

        page.goto(link)
        expect(page.get_by_role("heading")).to_have_text("创建站长账号")
        page.get_by_role("button", name="English").click()
        page.get_by_label("Username").fill("boss")
        page.get_by_label("Password:").fill(PASSWORD)
        page.get_by_label("Password confirmation").fill(PASSWORD)
        assert complaints == []
        page.get_by_role("button", name="Create the account").click()
        page.wait_for_url(f"{server.url}/")

        page.goto(f"{server.url}/admin/accounts/user/")
        expect(page.locator("#result_list")).to_contain_text("boss")
        assert page.evaluate(ECHO).startswith("Player ")
        assert [text for text in complaints if "Content Security Policy" in text] == []
        assert page.evaluate(INLINE_SCRIPT) == "script-src-elem"

        page.goto(link)
        expect(page.get_by_role("heading")).to_have_text("This link no longer works")
