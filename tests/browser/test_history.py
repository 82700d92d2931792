"""A hand, from the table through its verification, replay and review."""

import json
import shutil
from hashlib import sha256

import pytest
from playwright.sync_api import expect

from tests.browser.pages import CALM, HOME_NAME, TablePage, Visitors, play_out
from tests.browser.test_pages import NARROW, Inspector
from tests.conftest import CHROMIUM_FLAGS, CHROMIUM_NAMES
from tests.games.history.test_coaching import BLUNDER
from tests.games.history.test_verify_script import one_tile_altered

SHUFFLES = "localStorage['zhaniao.shuffles']"
BOARD = """() => [...document.querySelectorAll(".board .tile")].map((tile) => tile.ariaLabel)"""


@pytest.fixture(scope="module")
def played(shared_site, browser):
    """An honest deal, played to its end at a practice table over plain HTTP."""
    (shared_site.server.data_dir / "rigged.json").unlink(missing_ok=True)
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)))
    home = f"--host-resolver-rules=MAP {HOME_NAME} 127.0.0.1:{shared_site.server.port}"
    chromium = browser.browser_type.launch(executable_path=path, args=[*CHROMIUM_FLAGS, home])
    with chromium, Visitors(chromium) as visitors:
        table = TablePage(visitors.new_page(**CALM | NARROW))
        table.page.goto(f"http://{HOME_NAME}/?variant=zhuanzhuan")
        table.press("人机练习")
        table.press("不飘")
        play_out(table)
        totals, [noted] = table.result(), json.loads(table.page.evaluate(SHUFFLES))
        with table.page.expect_popup() as opened:
            follow(table.page, "回放复盘 ›")
        table.page.close()
        hand = TablePage(opened.value)
        expect(hand.page.locator(".final")).to_have_count(4)
        hand.url, hand.totals, hand.noted = hand.page.url, totals, noted
        kept = "SELECT data FROM tables_handrecord WHERE hand_id = ?"
        hand.record = json.loads(shared_site.query(kept, noted["hand"])[0][0])
        yield hand


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def as_file(record):
    return {
        "name": "hand.json",
        "mimeType": "application/json",
        "buffer": json.dumps(record).encode(),
    }


def test_a_hand_is_played_verified_replayed_and_reviewed(played):
    page, inspector = played.page, Inspector()
    page.goto(played.url)
    inspector.look(page, "the result")
    follow(page, "验牌")
    assert page.evaluate("crypto.subtle") is None
    expect(page.locator(".verdict h2")).to_have_text("验牌通过")
    expect(page.locator(".checks [data-state=passed]")).to_have_count(3)
    inspector.look(page, "verifying")

    follow(page, "回放")
    moves = len(played.record["actions"])
    expect(page.locator(".count")).to_have_text(f"0/{moves}")
    dealt = page.evaluate(BOARD)
    expect(page.locator(".backs")).to_have_count(3)
    for _ in range(moves):
        page.keyboard.press("ArrowRight")
    assert played.result() == played.totals
    inspector.look(page, "the replay's end")
    page.keyboard.press("Home")
    assert page.evaluate(BOARD) == dealt
    played.press("播放")
    expect(page.locator(".count")).not_to_have_text(f"0/{moves}")
    page.keyboard.press("End")

    follow(page, "复盘")
    expect(page.locator(".verdict-of-coach")).to_be_visible()
    inspector.visit(page, page.url)
    for path in ("/hands/", "/matches/", "/hands/upload/"):
        inspector.visit(page, f"http://{HOME_NAME}{path}")
    assert not inspector.faults, "\n".join(inspector.faults)


def test_a_shared_link_opens_the_same_move_from_the_same_seat(played, shared_site, visitors):
    page, inspector = played.page, Inspector()
    page.goto(played.url)
    played.press("分享这局")
    page.goto(page.get_by_label("回放链接").input_value())
    for control in ("下一步", "视角", "明牌"):
        played.press(control)
    inspector.look(page, "the replay")
    played.press("菜单")
    inspector.look(page, "its menu")
    link = page.get_by_role("textbox").input_value()
    page.wait_for_url(link)

    stranger = visitors.new_page(**CALM)
    stranger.goto(link.replace(f"http://{HOME_NAME}", shared_site.url))
    expect(stranger.locator(".compass .me")).to_have_text("南")
    expect(stranger.locator(".shown")).to_have_count(3)
    assert sorted(stranger.evaluate(BOARD)) == sorted(page.evaluate(BOARD))
    assert not inspector.faults, "\n".join(inspector.faults)


def test_verifying_fails_for_one_altered_tile_or_a_value_that_was_not_used(played):
    page, record = played.page, played.record
    failure = page.locator(".checks [data-state=failed]")
    page.goto(f"{played.url}verify/")
    hands = [*record["hands"][:3], one_tile_altered(record["hands"][3])]
    for change, words in (
        ({"wall": one_tile_altered(record["wall"])}, "不一样：牌墙。"),
        ({"hands": hands}, "不一样：立冬的手牌。"),
        ({"dice": [[0, 0]]}, "不一样：骰子。"),
        ({"seed": "0" * 64}, "指纹对不上"),
        ({"values": ["", "", "", ""]}, "没有被采用，服务器说它到得太晚"),
        ({"values": ["ab", "", "", ""]}, "没有被采用，用的是另一个数"),
        ({"values": [played.noted["value"], "ab", "", ""]}, "机器人不该有随机数"),
    ):
        page.locator("[type=file]").set_input_files(as_file(record | change))
        expect(failure.first).to_contain_text(words)
        expect(page.locator(".verdict h2")).to_have_text("验牌未通过")

    noted = played.noted
    for notes, state in (
        ([noted | {"commitment": "0" * 64}, noted], "failed"),
        ([noted | {"dealt": noted["dealt"] | {"seat": 1}}], "failed"),
        ([], "unknown"),
        ([noted], "passed"),
    ):
        page.evaluate(f"notes => {SHUFFLES} = notes", json.dumps(notes))
        page.reload()
        expect(page.locator(".verdict")).to_have_attribute("data-state", state)


def test_the_pages_own_hash_is_sha256(played):
    texts = ["扎鸟", *("x" * length for length in range(200)), "9f" * 5000]
    hashed = played.page.evaluate(
        "async (texts) => texts.map((await import('/static/js/verify/sha256.js')).sha256Hex)", texts
    )
    assert hashed == [sha256(text.encode()).hexdigest() for text in texts]


def test_a_downloaded_record_can_be_uploaded_and_a_huge_file_cannot(played):
    page = played.page
    page.goto(played.url)
    with page.expect_download() as download:
        follow(page, "下载牌谱")
    follow(page, "我的战绩 ›")
    page.get_by_label("场次").select_option("friends")
    expect(page.locator("#found")).to_contain_text("没有符合条件的记录")
    follow(page, "上传牌谱")
    page.locator("[type=file]").set_input_files(as_file(" " * 2_000_000))
    played.press("开始回放")
    expect(page.get_by_role("alert")).to_contain_text("文件太大")
    page.locator("[type=file]").set_input_files(download.value.path())
    played.press("开始回放")
    expect(page.locator(".caption")).to_have_text("起手")
    page.keyboard.press("End")
    assert played.result() == played.totals


def test_a_hint_raises_the_better_tile_and_goes_with_the_decision(shared_site, visitors):
    shared_site.stack(**BLUNDER)
    table, inspector = TablePage(visitors.new_page(**CALM)).practise(shared_site), Inspector()
    table.press("不飘")
    expect(table.playable).to_have_count(14)
    table.press("提示")
    expect(table.page.locator(".advice")).to_contain_text("打 9筒")
    expect(table.tile("九筒")).to_have_attribute("aria-pressed", "true")
    inspector.look(table.page, "a hint")
    table.tile("九筒").click()
    expect(table.river).to_have_count(1)
    expect(table.page.locator(".advice")).to_be_empty()
    assert not inspector.faults, "\n".join(inspector.faults)
