"""What taps, drags and keys send, and what they must not."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE
from tests.browser.staging import case, view_at
from tests.games.deals import CLAIMS

HAND = {"variant": "zhuanzhuan", **CLAIMS, "actions": ["0 discard 1p"]}
IN_TURN = view_at(HAND, seat=0, steps=0)
BEFORE_THE_WIN = view_at(HAND, seat=1, steps=0)
MAY_WIN = view_at(HAND, seat=1)
MAY_PUNG = view_at(HAND, seat=2)


def drag(table, name, upward):
    box = table.tile(name).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    table.page.mouse.move(x, y)
    table.page.mouse.down()
    table.page.mouse.move(x, y - upward * box["height"], steps=3)
    table.page.mouse.up()


def test_a_discard_takes_two_taps_on_one_tile_shows_at_once_and_returns_if_refused(stage):
    table = stage(IN_TURN, **PHONE)
    hand = table.hand()
    table.tile("六万").tap()
    table.tile("七万").tap()
    assert table.actions() == []

    table.tile("七万").tap()
    expect(table.river).to_have_count(1)
    table.tile("六万").dblclick()
    assert table.actions() == ["discard 7m"]
    assert "七万" not in table.hand()

    table.send({"type": "error", "code": "illegal", "detail": ""})
    expect(table.river).to_have_count(0)
    assert table.hand() == hand


def test_only_a_long_drag_upward_discards(stage):
    table = stage(IN_TURN)
    drag(table, "六万", upward=0.4)
    drag(table, "六万", upward=0.4)
    assert table.actions() == []
    drag(table, "九万", upward=1.5)
    assert table.actions() == ["discard 9m"]


def test_a_tap_straight_after_a_flick_of_the_finger_counts(stage):
    table = stage(IN_TURN, **PHONE)
    box = table.tile("九万").bounding_box()
    session = table.page.context.new_cdp_session(table.page)
    start = time.time()
    for step, kind in enumerate(["touchStart", "touchMove", "touchMove", "touchMove", "touchEnd"]):
        points = (
            [] if kind == "touchEnd" else [{"x": box["x"] + 20, "y": box["y"] + 20 - 40 * step}]
        )
        touch = {"type": kind, "touchPoints": points, "timestamp": start + step / 100}
        session.send("Input.dispatchTouchEvent", touch)
    table.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(table.tiles.nth(3)).to_have_attribute("aria-pressed", "true")
    assert table.actions() == ["discard 9m"]


def test_a_button_ignores_a_press_that_began_as_it_appeared(stage):
    table = stage(MAY_PUNG)
    box = table.button("过").bounding_box()
    table.show(view_at(HAND, seat=2, steps=0))
    table.page.evaluate("document.adoptedStyleSheets = []")  # no haste
    # With the page's animations held still, the buttons are new for as long as the test needs.
    session = table.page.context.new_cdp_session(table.page)
    session.send("Animation.setPlaybackRate", {"playbackRate": 0})
    table.show(MAY_PUNG)
    table.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert table.actions() == []

    session.send("Animation.setPlaybackRate", {"playbackRate": 1})
    table.press("碰")
    assert table.actions() == ["pung 1p"]


def test_passing_a_win_asks_once(stage):
    table = stage(MAY_WIN)
    for key in "ArrowUp", "ArrowRight", "Enter":
        table.page.keyboard.press(key)
    expect(table.page.get_by_text("确定不胡")).to_be_visible()
    assert table.actions() == []
    for key in "ArrowUp", "ArrowRight", "Enter":
        table.page.keyboard.press(key)
    assert table.actions() == ["pass"]


def test_one_tap_ends_auto_play(stage):
    table = stage(BEFORE_THE_WIN | {"you": BEFORE_THE_WIN["you"] | {"auto": True}})
    table.page.get_by_role("button", name="取消托管").click()
    assert table.requests() == [{"type": "auto", "on": False}]


def test_a_chow_warns_of_the_pure_suit(stage):
    table = stage(view_at(case("after a chow only a pure suit wins"), seat=1, steps=1))
    table.press("吃")
    expect(table.page.locator(".question")).to_contain_text("清一色")
    table.page.locator(".choice").first.click()
    assert table.actions() == ["chow 3m 123m"]


def test_a_dice_kong_is_explained_and_locks_the_hand(stage):
    record = case("a failed roll, and the locked hand discards only its draw")
    table = stage(view_at(record, seat=0, steps=0))
    table.press("杠")
    expect(table.page.locator(".choice")).to_have_text(["补张", "开杠"])
    expect(table.page.locator(".question")).to_contain_text("不能换牌")
    table.page.get_by_role("button", name="开杠").click()
    assert table.actions() == ["dice_kong 7m"]

    table.show(view_at(record, seat=0))
    expect(table.playable).to_have_count(1)


def test_help_shows_waits_copies_and_why_a_win_is_denied(stage):
    record = case("a small hand cannot win on a discard")
    table = stage(view_at(record, seat=2))
    expect(table.page.locator(".notices")).to_have_text("一筒不能胡：小胡不能接炮")

    record = HAND | {"wall": "9s2m3s4s", "actions": ["0 discard 2m"]}
    table.show(view_at(record, seat=1))
    waits = table.page.locator(".waits")
    table.tile("一万").hover()
    expect(table.page.locator(".is-lit")).to_have_count(0)
    table.tile("二万").hover()
    expect(table.page.locator(".is-lit")).to_have_count(2)
    expect(waits).to_have_count(0)
    table.tile("九条").hover()
    expect(table.page.locator("[data-mark=听]")).to_have_accessible_name("九条")
    expect(waits.locator("li")).to_have_text(["4张", "4张"])


def test_a_tap_lights_copies_and_shows_what_a_tuidaohu_wait_is_worth(stage):
    record = {"variant": "hunan", "wall": "2m3s4s", "actions": ["0 discard 1m", "1 pass"]}
    others = "2578m3579s12469p", "3689m1468s14689p"
    record["hands"] = ["1469m34689s12489p", "111m222s3335577p", *others]
    table = stage(view_at(record, seat=1), **PHONE)
    table.tile("一万").tap()
    expect(table.page.locator(".is-lit")).to_have_count(4)
    table.tile("二万").tap()
    expect(table.page.locator(".waits em")).to_have_text(["5 分", "5 分"])


def test_a_lost_connection_blocks_input_until_it_comes_back(stage):
    table = stage(IN_TURN)
    table.discard("七万")
    table.view = {"type": "pong"}
    table.socket.close()
    expect(table.page.get_by_text("正在重新连接")).to_be_visible()
    expect(table.river).to_have_count(0)
    for key in ("ArrowRight", "Enter", "Enter"):
        table.page.keyboard.press(key)
    assert table.actions() == ["discard 7m"]

    table.show(IN_TURN)
    table.discard("九万")
    assert table.actions() == ["discard 7m", "discard 9m"]


@pytest.mark.parametrize(("asked", "path"), [(True, "**/play/"), (False, "**/rooms/*/")])
def test_a_player_who_loses_the_seat_goes_on_only_by_asking(stage, asked, path):
    table = stage(view_at(case("two winners share a short payer"), seat=0))
    expect(table.page.locator(".cut").first).to_have_text(
        "封顶少付 3,000：老陈本局带入 1,500，输完为止。"
    )
    with table.page.expect_request(path) as request:
        if asked:
            table.press("下一局")
        table.socket.send('{"type": "goodbye", "reason": "unseated"}')
        if not asked:
            table.wait_until("unseated")
            table.press("下一局")
    assert request.value.method == ("GET" if asked else "POST")
