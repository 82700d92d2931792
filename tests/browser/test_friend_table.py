"""What a friend match and talk add to the table."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import CALM
from tests.browser.staging import NAMES, case, in_match, view_at
from tests.browser.test_controls import IN_TURN

OVER = view_at(case("two winners share a short payer"), seat=0)
UNSEATED = {"type": "goodbye", "reason": "unseated"}


def line(seat, phrase=None, text=None):
    return {"type": "chat", "seat": seat, "phrase": phrase, "text": text}


def test_a_match_refreshes_its_panel_nudges_and_ends_at_the_scores(stage):
    table = stage(in_match(IN_TURN), **CALM)
    page = table.page
    expect(page.locator(".terms")).to_contain_text("第 3/8 局")
    expect(page.locator(".seat.me")).to_contain_text("+120 分")
    expect(page.locator(".leave-warning")).to_contain_text("座位仍为你保留")
    page.evaluate("changes = 0; document.body.addEventListener('room-changed', () => changes++)")
    for version in 1, 2, 2:
        table.show(in_match(IN_TURN, version=version))
    assert page.evaluate("changes") == 1

    table.press("催一下")
    table.show(in_match(OVER))
    table.press("下一局")
    table.press("催一下")
    assert [request["type"] for request in table.requests()] == ["nudge", "ready", "nudge"]

    table.show(in_match(OVER, number=8) | {"you": None})
    table.send(UNSEATED)
    with page.expect_request(page.url):
        page.get_by_role("link", name="总成绩").click()


@pytest.mark.parametrize(
    ("reason", "path"), [("unseated", "**/tables/*/"), ("shut_out", "**/play/")]
)
def test_a_goodbye_in_mid_match_leads_onward(stage, reason, path):
    table = stage(in_match(OVER), **CALM)
    with table.page.expect_request(path):
        table.socket.send(f'{{"type": "goodbye", "reason": "{reason}"}}')


def test_talk_is_sent_shown_as_text_and_muted(stage):
    table = stage(IN_TURN, **CALM)
    page, bubbles = table.page, table.page.locator(".bubbles p")
    field = page.get_by_label("说点什么")
    table.press("聊天")
    expect(field).to_be_hidden()
    page.locator("[data-phrase=hurry]").click()
    table.show(in_match(IN_TURN))
    table.press("聊天")
    field.fill(" 恰饭哒 ")
    field.press("Enter")
    assert table.requests() == [
        {"type": "say", "phrase": "hurry"},
        {"type": "say", "text": "恰饭哒"},
    ]
    table.send({"type": "error", "code": "muted", "detail": "你已被禁言"})
    expect(page.locator(".notices")).to_have_text("你已被禁言")
    expect(field).to_have_value("恰饭哒")

    table.send(line(1, text="<b>快</b>"))
    expect(bubbles).to_have_text([f"{NAMES[1]}: <b>快</b>"])
    page.locator(".right .plate").click()
    page.get_by_label("屏蔽此人的发言").check()
    page.reload()
    table.wait_until("live")
    table.send(line(1, phrase="lucky"))
    table.send(line(2, phrase="hurry"))
    expect(page.locator(".log li")).to_have_text([f"{NAMES[2]}快点咯，茶都等冷哒！"])

    table.send({"type": "notice", "text": "今晚维护"})
    expect(page.locator(".bulletins")).to_contain_text("今晚维护")
    table.press("知道了")
    expect(page.locator(".bulletins")).to_be_empty()
