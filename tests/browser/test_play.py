"""Whole hands, clicked through on a real server.

A test gives up its seats at a finished table, or the next test's player would be sent there.
"""

from functools import partial

from playwright.sync_api import expect

from tests.browser.pages import TablePage, play_out
from tests.browser.staging import SlowLink
from tests.clients import eventually
from tests.games.deals import CLAIMS, DEALT_WIN

NEW_ACCOUNT_GOLD = 20_000
# Nobody is near a win, so this is played to the last tile.
SLOW = {
    "hands": ["1147m1479s134679p", "2589m2568s12589p", "369m13469s24578p", "2358m23578s2368p"],
    "wall": "1m7m4s7s4m6m9s1s3s",
}


def sit_down(site, regulars, deal):
    site.stack(**deal)
    table = regulars.phone()
    table.page.goto(table.queue(site))
    table.press("不飘")
    expect(table.tiles).to_have_count(14)
    return table


def sit_down_together(site, regulars, deal):
    site.stack(**deal)
    site.set_rooms(bot_wait_seconds=600)
    # Somebody in the lobby is worth waiting for, so no bots sit down.
    lobby = regulars.phone().page
    with lobby.expect_response(lambda response: "hx-request" in response.request.headers):
        lobby.goto(site.url)
    tables = [regulars.phone().quick_start(site), *(regulars.phone() for _ in range(3))]
    expect(tables[0].page).to_have_url(f"{site.url}/play/")
    for table in tables[1:]:
        table.post(f"{site.url}/play/", variant="zhuanzhuan")
    for table in tables[1:]:
        table.page.goto(eventually(partial(table.seat, site)))
    lobby.goto("about:blank")
    for table in tables:
        table.press("不飘")
    return tables


def wait_for_settlement(site):
    site.wait_for("SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM tables_hand WHERE status = 'ended')")


def test_one_browser_plays_two_hands_with_bots_and_its_gold_changes(site, regulars):
    table = sit_down(site, regulars, SLOW)
    expect(table.page.locator(".tag.status")).to_have_text(["机器人"] * 3)
    fee = site.query("SELECT fee FROM tables_hand ORDER BY id DESC")[0][0]
    play_out(table)
    first = table.result()

    site.stack(**DEALT_WIN)
    table.press("下一局")
    table.page.get_by_role("button", name="飘 2").click()
    play_out(table)
    second = table.result()
    assert second[0] != 0
    assert sum(first) == sum(second) == 0

    wait_for_settlement(site)
    table.go_to_lobby()
    assert table.gold_in_lobby() == NEW_ACCOUNT_GOLD - 2 * fee + first[0] + second[0]
    assert site.query("SELECT SUM(amount) FROM wallets_entry") == [(0,)]

    (kept, _) = table.page.evaluate("JSON.parse(localStorage['zhaniao.shuffles'])")
    [(record,)] = site.query("SELECT data FROM tables_handrecord WHERE hand_id = ?", kept["hand"])
    assert kept["value"] in record


def test_four_browsers_play_a_hand_through_a_reload_in_mid_claim(site, regulars):
    tables = dealer, winner, punger, _ = sit_down_together(site, regulars, CLAIMS)
    expect(dealer.page.locator(".tag.status")).to_have_count(0)
    dealer.discard("一筒")
    expect(punger.claims).to_have_text(["碰", "过"])

    def position():
        expect(winner.claims).to_have_text(["胡", "过"])
        countdown = winner.page.locator(".countdown").get_attribute("data-deadline")
        return winner.page.locator(".compass .me").inner_text(), winner.hand(), int(countdown)

    before = position()
    winner.page.reload()
    assert position() == before
    assert before[0] == "南"

    winner.press("过")
    winner.press("不胡")
    punger.press("碰")
    expect(dealer.page.locator(".seat.top .meld .tile")).to_have_count(3)
    for table in tables:
        table.press("托管")

    result = dealer.result()
    assert [table.result() for table in tables] == [result] * 4
    dealer.press("下一局")
    expect(dealer.button("等待其他人")).to_be_disabled()
    expect(winner.page.get_by_role("img", name="已准备")).to_have_count(1)
    for table in tables:
        table.go_to_lobby()
    wait_for_settlement(site)
    assert site.query("SELECT SUM(amount) FROM wallets_entry") == [(0,)]


def test_a_discard_that_races_its_timeout_is_refused_and_auto_play_finishes(site, regulars):
    site.set_rooms(turn_seconds=1, claim_seconds=1)
    site.stack(**SLOW)
    table = TablePage(regulars.phone().page.context.new_page())
    table.page.emulate_media(reduced_motion="reduce")
    link = SlowLink(table.page)
    table.page.goto(table.queue(site))
    expect(table.playable).to_have_count(14)
    link.wait_for('"kind":"discard"')
    table.discard("四万")
    expect(table.river).to_have_accessible_name("四万")
    link.wait_for('"code":"stale"')
    link.release()
    expect(table.sheet).to_be_visible()
    assert "四万" in table.hand()
    assert table.river.count() > 1
    expect(table.page.locator(".tool[data-auto]")).to_have_attribute("aria-pressed", "true")
    table.go_to_lobby()


def test_a_second_tab_takes_the_seat_and_the_first_can_take_it_back(site, regulars):
    first = sit_down(site, regulars, SLOW)
    hand = first.hand()
    second = TablePage(first.page.context.new_page())
    second.page.goto(first.page.url)
    expect(first.page.get_by_text("你已在别的窗口打开牌桌")).to_be_visible()
    expect(second.tiles).to_have_count(14)
    assert second.hand() == hand

    first.press("在这里继续")
    second.wait_until("replaced")
    first.discard("九筒")
    expect(first.river).to_have_count(1)


def test_leaving_in_mid_hand_warns_and_leaves_the_hand_to_auto_play(site, regulars):
    table = sit_down(site, regulars, DEALT_WIN)
    [(hand, fee, multiplier)] = site.query(
        "SELECT id, fee, multiplier FROM tables_hand ORDER BY id DESC LIMIT 1"
    )
    table.press("菜单")
    expect(table.page.get_by_text("本局将由托管代你打完")).to_be_visible()
    table.page.get_by_role("link", name="离开牌桌").click()
    expect(table.page.locator("button.quick")).to_be_visible()
    site.wait_for("SELECT 1 FROM tables_hand WHERE id = ? AND status = 'settled'", hand)
    table.page.reload()
    assert table.gold_in_lobby() == NEW_ACCOUNT_GOLD - fee + 6 * multiplier
