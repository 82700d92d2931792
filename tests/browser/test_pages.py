"""Every page that a player can meet is accessible, and fits a narrow phone in both languages."""

from urllib.parse import urljoin, urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.pages import TablePage
from tests.browser.staging import case, in_match, view_at
from tests.browser.test_controls import MAY_WIN
from tests.games.deals import DEALT_WIN

NARROW = {"viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}
PASSWORD = "jiu tiao 9 tiao"
SIGN_UP = {"username": "laochen", "nickname": "老陈", "password1": PASSWORD, "password2": PASSWORD}
FOR_VISITORS = (
    "/",
    "/rules/zhuanzhuan/",
    "/rules/hunan/",
    "/rules/xiangyin/",
    "/friends/new/?variant=xiangyin",
    "/friends/join/",
    "/accounts/signup/",
    "/accounts/login/",
    "/accounts/move/",
    "/accounts/reset/",
    "/accounts/reset/sent/",
    "/accounts/inactive/",
    "/r/000000/",
    "/no-such-page/",
)
FOR_MEMBERS = (
    "/",
    "/leaderboards/",
    "/wallet/",
    "/me/",
    "/me/email/",
    "/me/password/",
    "/me/tokens/",
    "/me/delete/",
    "/accounts/logout/",
)
SERIOUS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`));
}"""
OVERFLOWS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"


class Inspector:
    """Reads each page in Chinese, and then the same address in English."""

    def __init__(self):
        self.faults = []

    def look(self, page, name):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        self.faults += [f"{name}: {fault}" for fault in page.evaluate(SERIOUS)]
        self._measure(page, name)

    def visit(self, page, url):
        page.context.add_cookies(
            [{"name": "django_language", "value": "en", "url": urljoin(url, "/")}]
        )
        page.goto(url)
        expect(page.locator("html")).to_have_attribute("lang", "en")
        self._measure(page, f"{url} in English")
        page.context.clear_cookies(name="django_language")
        page.goto(url)
        self.look(page, url)

    def _measure(self, page, name):
        if page.evaluate(OVERFLOWS):
            self.faults.append(f"{name} overflows")


def test_the_pages_around_the_table(shared_site, visitors):
    site, inspector = shared_site, Inspector()
    site.stack(**DEALT_WIN)
    player, friend = (TablePage(visitors.new_page(**NARROW)) for _ in range(2))
    page = player.page
    for path in FOR_VISITORS:
        inspector.visit(page, site.url + path)
    visitors.excuse("404")

    player.quick_start(site, "hunan").press("自摸")
    player.go_to_lobby()
    [(hand,)] = site.query("SELECT MAX(id) FROM tables_hand WHERE multiplier")
    site.wait_for("SELECT 1 FROM tables_hand WHERE id = ? AND status = 'settled'", hand)
    inspector.visit(page, f"{site.url}/me/move/")
    page.locator("main form button").first.click()
    inspector.look(page, "moving code")
    player.post(f"{site.url}/accounts/signup/", **SIGN_UP)
    [(dearest,)] = site.query("SELECT MAX(id) FROM rooms_room WHERE variant = 'hunan'")
    for path in (*FOR_MEMBERS, f"/hands/{hand}/", f"/rooms/{dearest}/"):
        inspector.visit(page, site.url + path)
        assert page.url == site.url + path

    site.query("UPDATE rooms_room SET bot = '' WHERE variant = 'zhuanzhuan'")
    inspector.visit(page, player.post(f"{site.url}/play/", variant="zhuanzhuan"))
    assert page.url == f"{site.url}/play/"
    player.post(f"{site.url}/play/cancel/")

    site.stack(hands=DEALT_WIN["hands"][:2], wall=DEALT_WIN["wall"])
    link = player.open_room(site)
    inspector.visit(page, link)
    inspector.visit(friend.page, link)
    player.start_match(link, friend)
    player.press("菜单")
    inspector.look(page, "a match's menu")
    player.press("申请解散房间")
    expect(friend.button("同意")).to_be_visible()
    inspector.look(friend.page, "a vote")
    friend.press("同意")
    expect(page.locator(".scoreboard")).to_be_visible()
    inspector.visit(page, page.url)
    assert not inspector.faults, "\n".join(inspector.faults)


def test_a_clubs_door(shared_site, visitors):
    newcomer, inspector = TablePage(visitors.new_page(**NARROW)), Inspector()
    shared_site.query("INSERT OR REPLACE INTO door_door VALUES (1, 'code', 'xiang', 1, 1)")
    try:
        inspector.visit(newcomer.page, newcomer.post(f"{shared_site.url}/play/"))
        assert urlsplit(newcomer.page.url).path == "/door/"
    finally:
        shared_site.query("DELETE FROM door_door")
    assert not inspector.faults, "\n".join(inspector.faults)


def test_the_table(stage):
    table, inspector = stage(in_match(MAY_WIN), **NARROW), Inspector()
    page = table.page
    table.send({"type": "chat", "seat": 0, "phrase": "hello", "text": None})
    table.send({"type": "notice", "text": "今晚维护"})
    table.button("过").hover()  # waits until the buttons have faded in
    inspector.look(page, "a claim")
    table.press("知道了")
    table.press("聊天")
    inspector.look(page, "talk")
    page.keyboard.press("Escape")
    page.locator(".top .plate").click()
    page.get_by_text("举报此人").click()
    inspector.look(page, "a player's card")
    page.keyboard.press("Escape")
    table.show(view_at(case("two winners share a short payer"), seat=0))
    table.button("下一局").hover()
    inspector.look(page, "the result")
    assert not inspector.faults, "\n".join(inspector.faults)
