"""Friend matches from the lobby to the final scores, in real browsers."""

from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.pages import number, play_out
from tests.games.deals import DEALT_WIN

# Whoever sits after the dealer draws a winning tile at once.
QUICK_WIN = {
    "hands": ["1469m2468s123478p", "123456789m123s5p", "2578m3579s12469p", "3689m1468s34789p"],
    "wall": "5p2m3m4m2s7s7m",
}


def open_room(site, regulars, variant, **terms):
    host = regulars.phone()
    host.page.goto(f"{site.url}/friends/new/?variant={variant}")
    return create(host, **terms)


def create(host, **terms):
    for term, choice in terms.items():
        host.page.get_by_role("radiogroup", name=term).get_by_label(choice, exact=True).check()
    host.press("创建房间")
    link = host.page.get_by_label("邀请链接").input_value()
    host.link = urljoin(host.page.url, urlsplit(link).path)
    return host


def start(host, friend, name="", bots=0):
    """The friend comes in by forms alone, and the host's page follows into the match."""
    friend.post(host.link, nickname=name)
    for seated in range(2, 2 + bots):
        expect(host.page.locator(".sitters li:not(.is-free)")).to_have_count(seated)
        host.press("加机器人")
    expect(host.page.locator(".sitters .is-free")).to_have_count(0)
    for table in host, friend:
        table.get_ready(host.link)
    friend.page.goto(host.link)
    for table in host, friend:
        table.wait_until("live")


def final_scores(table):
    expect(table.page.get_by_role("heading", name="总成绩")).to_be_visible()
    return [number(text) for text in table.page.locator(".ranking strong").all_inner_texts()]


@pytest.mark.parametrize(
    ("variant", "size", "terms", "scores"),
    [
        ("zhuanzhuan", 4, {}, [7, -2, -2, -3]),
        ("hunan", 4, {}, [4, -1, -1, -2]),
        ("xiangyin", 3, {"人数": "3"}, [3, -1, -2]),
    ],
)
def test_a_match_of_one_hand(shared_site, regulars, variant, size, terms, scores):
    shared_site.stack(hands=QUICK_WIN["hands"][:size], wall="5p2m3m4m2s7s1p")
    host = open_room(shared_site, regulars, variant, 局数="1", **terms)
    friend = regulars.phone()
    start(host, friend, bots=size - 2)
    play_out(host, friend)
    assert host.result() == friend.result()
    host.page.get_by_role("link", name="总成绩").click()
    assert final_scores(host) == scores


def test_two_play_four_hands_of_xiangyin_and_a_rematch(shared_site, regulars):
    shared_site.stack(hands=DEALT_WIN["hands"][:2], wall=DEALT_WIN["wall"])
    host, friend = regulars.phone(), regulars.phone()
    host.page.goto(shared_site.url)
    host.page.get_by_role("link", name="创建房间").click()
    host.page.get_by_role("link", name="湘阴推倒胡").click()
    expect(host.page.locator("[aria-current=true]")).to_have_text("湘阴推倒胡")
    create(host, 人数="2", 局数="4", 鸟数="不抓")
    friend.page.goto(shared_site.url)
    friend.page.get_by_role("link", name="加入房间").click()
    wide = host.page.locator(".code").inner_text().translate({n: n + 0xFEE0 for n in range(48, 58)})
    friend.page.get_by_label("房间号").fill(f"{wide[:3]} {wide[3:]}")
    friend.press("查找房间")
    friend.page.get_by_label("你的名字").fill("辣妹子")
    friend.press("入座")
    expect(host.page.locator(".sitters")).to_contain_text("辣妹子")
    for table in host, friend:
        table.press("准备")
    host.wait_until("live")
    friend.press("催一下")
    expect(host.page.locator(".notices")).to_contain_text("催")
    for hand in range(1, 5):
        expect(friend.page.locator(".terms")).to_contain_text(f"{hand}/4")
        host.press("自摸")
        expect(friend.page.locator(".totals .is-me small")).to_contain_text(f"−{hand}")
        for table in (host, friend) if hand < 4 else ():
            table.press("下一局")
    for table in host, friend:
        table.page.get_by_role("link", name="总成绩").click()
        assert final_scores(table) == [4, -4]
    friend.press("再来一场")
    expect(host.page.get_by_text("辣妹子 已开好下一场")).to_be_visible()
    host.press("再来一场")
    expect(friend.page.locator(".sitters li:not(.is-free)")).to_have_count(2)


def test_a_lost_seat_is_given_back_an_onlooker_watches_and_a_vote_ends_it(shared_site, regulars):
    shared_site.stack(hands=QUICK_WIN["hands"][:2], wall=QUICK_WIN["wall"])
    host = open_room(
        shared_site, regulars, "xiangyin", 人数="2", 鸟数="不抓", 限时="不限时", 观战="允许"
    )
    lost = regulars.phone()
    start(host, lost, "刘嗲嗲")
    expect(lost.tiles).to_have_count(13)
    lost.page.goto("about:blank")
    expect(host.page.locator(".plate.is-away")).to_have_count(1)

    onlooker, found = (regulars.phone() for _ in range(2))
    onlooker.page.goto(host.link)
    onlooker.press("观战")
    onlooker.wait_until("live")
    found.page.goto(host.link)
    found.press("我是 刘嗲嗲")
    expect(onlooker.page.locator("#room-news")).to_contain_text("想接回座位")
    host.press("还给他")
    host.discard("九万")
    assert found.result() == [-1, 1]
    expect(onlooker.tiles).to_have_count(0)

    for table in host, found:
        table.press("下一局")
    expect(found.page.locator(".terms")).to_contain_text("2/8")
    found.press("菜单")
    found.press("申请解散房间")
    host.press("同意")
    assert [final_scores(table) for table in (host, found, onlooker)] == [[1, -1]] * 3
