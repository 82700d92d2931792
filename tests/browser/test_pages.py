"""Every page is accessible, and fits a narrow phone in both languages."""

from urllib.parse import urlsplit

import pytest
from django.template.loader import render_to_string
from django.utils import translation
from playwright.sync_api import expect

from tests.browser.inspector import NARROW, Inspector
from tests.browser.staging import case, in_match, view_at
from tests.browser.test_controls import MAY_WIN
from tests.games.deals import DEALT_WIN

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
FOR_THE_OWNER = (
    "/admin/",
    "/admin/accounts/user/",
    "/admin/accounts/user/1/change/",
    "/admin/moderation/ledgerentry/",
    "/admin/rooms/room/",
    "/admin/rooms/room/1/change/",
    "/admin/second-factor/",
)
ERRORS = ("400", "403", "403_csrf", "429", "500")


@pytest.fixture
def inspector():
    with Inspector() as inspector:
        yield inspector


def test_a_visitors_pages(shared_site, regulars, inspector):
    visitor = regulars.phone()
    for path in FOR_VISITORS:
        inspector.visit(visitor.page, shared_site.url + path)
    regulars.excuse("404")

    shared_site.query("INSERT OR REPLACE INTO door_door VALUES (1, 'code', 'xiang', 1, 1)")
    try:
        inspector.visit(visitor.page, visitor.post(f"{shared_site.url}/play/"))
        assert urlsplit(visitor.page.url).path == "/door/"
    finally:
        shared_site.query("DELETE FROM door_door")


def test_error_pages(shared_site, regulars, inspector):
    """No sound server gives these on request, so their templates are served in its stead."""

    def answer(route):
        name = route.request.url.rpartition("/")[2]
        with translation.override(route.request.headers.get("accept-language")):
            route.fulfill(body=render_to_string(name, {"minutes": 5}), content_type="text/html")

    page = regulars.phone().page
    page.goto(f"{shared_site.url}/friends/join/")
    with page.route("**/*.html", answer):
        for name in ERRORS:
            inspector.visit(page, f"{shared_site.url}/{name}.html")


def test_a_members_pages(shared_site, regulars, inspector):
    site, player = shared_site, regulars.phone()
    page = player.page
    site.stack(**DEALT_WIN)
    page.goto(player.queue(site, "hunan"))
    player.press("自摸")
    player.go_to_lobby()
    [(hand,)] = site.query("SELECT MAX(id) FROM tables_hand WHERE multiplier")
    site.wait_for("SELECT 1 FROM tables_hand WHERE id = ? AND status = 'settled'", hand)
    inspector.visit(page, f"{site.url}/me/move/")
    page.locator("main form button").first.click()
    expect(page.locator(".move-code")).to_be_visible()
    inspector.look(page, "moving code")
    player.post(f"{site.url}/accounts/signup/", **SIGN_UP)
    [(dearest,)] = site.query("SELECT MAX(id) FROM rooms_room WHERE variant = 'hunan'")
    for path in (*FOR_MEMBERS, f"/hands/{hand}/", f"/rooms/{dearest}/"):
        inspector.visit(page, site.url + path)

    site.query("UPDATE rooms_room SET bot = '' WHERE variant = 'zhuanzhuan'")
    inspector.visit(page, player.post(f"{site.url}/play/", variant="zhuanzhuan"))
    assert page.url == f"{site.url}/play/"
    player.post(f"{site.url}/play/cancel/")


def test_a_friend_rooms_pages(shared_site, regulars, inspector):
    shared_site.stack(hands=DEALT_WIN["hands"][:2], wall=DEALT_WIN["wall"])
    host, friend = regulars.phone(), regulars.phone()
    link = host.open_room(shared_site)
    for table in host, friend:
        inspector.visit(table.page, link)
        table.page.goto("about:blank")
    host.start_match(link, friend)
    host.press("菜单")
    inspector.look(host.page, "a match's menu")
    host.press("申请解散房间")
    expect(friend.button("同意")).to_be_visible()
    inspector.look(friend.page, "a vote")
    friend.press("同意")
    expect(host.page.locator(".scoreboard")).to_be_visible()
    inspector.visit(host.page)


def test_the_owners_pages(shared_site, regulars, inspector):
    owner = regulars.phone()
    link = shared_site.url + shared_site.server.wait_for(r"/accounts/owner/\S+")[0]
    for url in f"{shared_site.url}/admin/login/", link:
        inspector.visit(owner.page, url)
    owner.post(link, username="boss", password1=PASSWORD, password2=PASSWORD)
    for path in FOR_THE_OWNER:
        inspector.visit(owner.page, shared_site.url + path)


def test_the_table(stage, inspector):
    table = stage(in_match(MAY_WIN), **NARROW)
    page = table.page
    table.send({"type": "chat", "seat": 0, "phrase": "hello", "text": None})
    table.send({"type": "notice", "text": "今晚维护"})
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
    expect(table.sheet).to_be_visible()
    inspector.look(page, "the result")
