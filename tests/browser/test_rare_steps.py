"""Each rare step of the rules, from a fixed wall, on a real server.

One seat is a phone. The others follow the record over plain sockets.
"""

from dataclasses import asdict

import pytest
from playwright.sync_api import expect

from games.mahjong.variants import rules_for
from tests.browser.pages import TablePage
from tests.browser.staging import case
from tests.clients import Client

# Effects and notices are gone in a moment, so the page keeps a list of them.
KEEP_WHAT_PASSES = """() => {
  window.passed = [];
  const centre = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const landing = (bird) => {
    const [dx, dy = 0] = bird.getAnimations()[0].effect.getKeyframes().at(-1).translate
      .split(" ").map(parseFloat);
    const [x, y] = centre(bird);
    const away = (seat) => Math.hypot(centre(seat)[0] - x - dx, centre(seat)[1] - y - dy);
    const plates = [...document.querySelectorAll(".seat .plate")];
    return plates.sort((a, b) => away(a) - away(b))[0].closest(".seat").classList[1];
  };
  const note = (node) => window.passed.push({
    text: node.textContent,
    tiles: [...node.querySelectorAll(".tile")].map((tile) => tile.ariaLabel),
    dice: node.querySelectorAll(".die").length,
    landings: [...node.querySelectorAll(".flock .is-lit")]
      .filter((bird) => bird.getAnimations().length).map(landing),
  });
  const watch = new MutationObserver((changes) =>
    changes.forEach(({ addedNodes }) => addedNodes.forEach(note)));
  for (const part of document.querySelectorAll(".effects, .notices")) {
    watch.observe(part, { childList: true });
  }
}"""


class Step(TablePage):
    def __init__(self, site, page, record, seat):
        super().__init__(page)
        site.stack(**record)
        options = asdict(rules_for(record["variant"], record.get("options", {})))
        terms = {"size": 4, "hands": 4, "timer": 0, "allows_watching": False, **options}
        self.clients = host, *friends = [Client(site.server) for _ in range(4)]
        for client in self.clients:
            client.get("/friends/join/")  # a lighter page than the lobby to get a CSRF token from
        link = host.post(f"/friends/new/?variant={record['variant']}", **terms)
        for friend in friends:
            friend.post(link)
        [(room,)] = site.query("SELECT max(id) FROM tables_table")
        for client in self.clients:
            client.post(f"/friends/{room}/ready/", yes="on")
        for client in self.clients:
            if client is not self.clients[seat]:
                client.connect(f"/tables/{room}/").send_value()
        page.context.add_cookies([self.clients[seat].session_cookie()])
        page.goto(site.url + link)
        expect(self.tiles).to_have_count(13 if seat else 14)
        page.evaluate(KEEP_WHAT_PASSES)

    def others(self, *actions):
        for seat, _, action in (text.partition(" ") for text in actions):
            self.clients[int(seat)].act(action)

    def passed(self, key):
        """The first effect or notice that had any of these."""
        found = f"() => passed.find((effect) => effect.{key}.length ?? effect.{key})"
        return self.page.wait_for_function(found).json_value()

    def payments(self):
        expect(self.sheet).to_be_visible()
        lines = self.page.locator(".ledger .why").all_text_contents()
        return [line.replace("\xa0", " ") for line in lines]


@pytest.fixture
def step(shared_site, regulars):
    return lambda record, seat: Step(shared_site, regulars.phone().page, record, seat)


def test_choosing_between_chows(step):
    hands = ["23689m49s2345679p", "12459m456s55678p", "12367m23569s179p", "15789m247s12367p"]
    table = step({"variant": "hunan", "hands": hands, "wall": "111s"}, seat=1)
    table.others("0 discard 3m")
    table.press("吃")
    expect(table.page.locator(".question")).to_contain_text("清一色")
    expect(table.page.locator(".choice")).to_have_count(3)
    table.page.locator(".choice").nth(1).click()
    melded = table.clients[0].until(lambda view: view["hand"]["players"][1]["melds"])
    assert melded["hand"]["players"][1]["melds"] == [{"kind": "chow", "tiles": ["2m", "3m", "4m"]}]


def test_choosing_between_kongs_and_taking_a_replacement(step):
    hands = ["7777m1111s45699p1p", "348m23678s12678p", "1235m24569s2245p", "12358m33678s123p"]
    table = step({"variant": "hunan", "hands": hands, "wall": "999m8s88m"}, seat=0)
    table.page.locator(".claim.to-kong").click()
    expect(table.page.locator(".choice")).to_have_count(2)
    table.page.locator(".choice").get_by_label("一条").click()
    expect(table.page.locator(".concealed .drawn")).to_have_accessible_name("八万")
    expect(table.page.locator(".hand .meld").get_by_label("一条")).to_have_count(1)


def test_a_dice_kong_turns_up_two_tiles_that_both_win(step):
    table = step(case("kong flower on both tiles adds"), seat=0)
    table.press("杠")
    expect(table.page.locator(".choice")).to_have_text(["补张", "开杠"])
    table.page.get_by_role("button", name="开杠").click()
    assert [table.passed("dice")[key] for key in ("dice", "tiles")] == [2, ["四条", "一条"]]
    table.press("胡")
    assert table.result() == [36, -12, -12, -12]


def test_a_failed_roll_leaves_a_locked_hand(step):
    record = case("a failed roll, and the locked hand discards only its draw")
    table = step(record, seat=0)
    table.press("杠")
    table.page.get_by_role("button", name="开杠").click()
    assert table.passed("dice")["tiles"] == []
    table.others(*record["actions"][1:])
    expect(table.playable).to_have_accessible_name("八条")


def test_a_turned_up_tile_is_punged_in_xiangyin(step):
    table = step(case("kong tiles can be punged in Xiangyin"), seat=2)
    table.others("0 dice_kong 7m")
    table.press("碰")
    expect(table.page.locator(".hand .meld").get_by_label("九万")).to_have_count(3)


def test_two_winners_split_a_kong_blast(step):
    table = step(case("kong blast, two winners split it"), seat=2)
    table.others("0 dice_kong 7m", "3 win")
    table.press("胡")
    assert table.result() == [-24, -2, 13, 13]
    expect(table.page.locator(".ledger .blast")).to_contain_text("包赔")


def test_robbing_a_kong(step):
    record = case("robbing a kong makes a small hand big")
    table = step(record, seat=2)
    table.others(*record["actions"][:3])
    table.discard("二万")
    table.others(*record["actions"][4:7])
    expect(table.page.locator(".claims")).to_contain_text("抢杠")
    table.press("胡")
    assert table.result() == [0, -5, 5, 0]


def test_taking_the_last_tile(step):
    table = step(case("the last tile is its own bird"), seat=3)
    table.others("0 discard 9m")
    expect(table.claims).to_have_text(["要", "不要"])
    table.press("要")
    assert table.result() == [-10, -10, -10, 30]


def test_a_bird_flies_to_one_of_two_winners_and_the_sheet_explains_it(step):
    table = step(case("with two winners, a bird doubles the one it lands on"), seat=0)
    table.page.emulate_media(reduced_motion="no-preference")
    table.discard("一筒")
    table.others("2 win", "3 win")
    assert table.passed("landings")["landings"] == ["left"]
    assert table.payments() == ["牌型 5 分", "牌型 5 + 鸟 5 = 10 分"]
    expect(table.page.locator(".sheet .laid-out")).to_have_count(4)


@pytest.mark.parametrize(
    ("name", "seat", "reason"),
    [
        ("a small hand cannot win on a discard", 2, "小胡不能接炮"),
        ("all 2-5-8 is self-draw only", 2, "将将胡只能自摸"),
        ("a passed win bars the same tile", 3, "过手禁胡"),
    ],
)
def test_a_win_that_is_denied_is_explained(step, name, seat, reason):
    record = case(name)
    table = step(record, seat)
    table.others(record["actions"][0])
    if "3 pass" in record["actions"]:
        table.press("过")
        table.press("不胡")
        table.others(record["actions"][-1])
    table.page.wait_for_function(
        "(why) => passed.some(({ text }) => text.includes(why))", arg=reason
    )
