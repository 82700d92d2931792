"""What the table says to ears, hands and screen readers, and the settings for it."""

import re

from playwright.sync_api import expect

from tests.browser.pages import PHONE
from tests.browser.staging import case, view_at
from tests.browser.test_controls import BEFORE_THE_WIN, HAND, IN_TURN, MAY_PUNG, MAY_WIN

# The audio is real. The device has no motor or Chinese voice, so those two are stood in for.
LISTEN = """() => {
  window.heard = [];
  window.decoded = 0;
  const spy = (owner, method, note) => {
    const real = owner[method];
    owner[method] = function (...values) {
      const result = real.apply(this, values);
      note.call(this, result);
      return result;
    };
  };
  spy(AudioScheduledSourceNode.prototype, "start", function () {
    heard.push(this.frequency.value);
  });
  spy(AudioBufferSourceNode.prototype, "start", () => heard.push("call"));
  spy(BaseAudioContext.prototype, "decodeAudioData", (done) => done.then(() => decoded++));
  navigator.vibrate = () => heard.push("buzz");
  window.SpeechSynthesisUtterance = function (text) { this.text = text };
  speechSynthesis.getVoices = () => [{ lang: "zh-CN", localService: true }];
  speechSynthesis.speak = ({ text }) => heard.push(text);
}"""
KEEP_WHAT_MOVES = """() => {
  window.moved = new Set();
  const note = (element) => moved.add(element.matches(".backs i") ? "deal" : element.classList[0]);
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...values) {
    note(this);
    return animate.apply(this, values);
  };
  new MutationObserver((changes) => changes.forEach(({ addedNodes }) => addedNodes.forEach(note)))
    .observe(document.querySelector(".effects"), { childList: true });
}"""
CLICK, CHIME, WARNING = 310, 784, 988


def test_sounds_wait_for_a_tap_follow_the_play_and_obey_settings_that_are_saved(stage):
    table = stage(BEFORE_THE_WIN, newcomer=True)
    page = table.page
    page.evaluate(LISTEN)

    def heard(view):
        page.evaluate("heard = []")
        table.show(view)
        return set(page.evaluate("heard"))

    assert not page.evaluate("performance.getEntries().some(({ name }) => name.endsWith('.mp3'))")
    table.tiles.first.click()
    page.wait_for_function("() => decoded === 5")
    assert heard(MAY_WIN) >= {CLICK, "一筒", CHIME, "buzz"}
    punged = view_at(HAND | {"actions": ["0 discard 1p", "1 pass", "2 pung 1p"]}, seat=1)
    assert heard(punged) == {"call"}
    table.show(MAY_WIN | {"now": MAY_WIN["you"]["decision"]["deadline"] - 1200})
    page.wait_for_function(f"() => heard.includes({WARNING})")

    for setting in "sound", "vibration", "reduced_motion", "large_text", "tile_digits":
        with page.expect_response("**/table-settings/"):
            table.switch(setting)
    expect(table.tile("一万")).to_have_text("1")
    table.show(BEFORE_THE_WIN)
    assert heard(MAY_PUNG | {"you": MAY_WIN["you"]}) == set()
    assert page.evaluate("document.querySelector('.last').getAnimations().length") == 0
    page.reload()
    expect(page.locator(".stage")).to_have_class(
        "stage with-reduced-motion with-large-text with-tile-digits"
    )


def test_play_is_acted_out_and_no_motion_holds_up_a_tap(stage):
    undealt = MAY_PUNG | {"hand": MAY_PUNG["hand"] | {"roll": None}, "events": []}
    table = stage(undealt, **PHONE | {"reduced_motion": "no-preference"})
    page = table.page
    # Every animation stays at its start until the test ends.
    session = page.context.new_cdp_session(page)
    session.send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.evaluate(KEEP_WHAT_MOVES)

    def moved(view):
        page.evaluate("moved.clear()")
        table.show(view)
        return set(page.evaluate("[...moved]"))

    assert moved(view_at(HAND, seat=2, steps=0)) >= {"roll", "deal"}
    assert moved(MAY_PUNG) >= {"last"}
    punged = view_at(HAND | {"actions": ["0 discard 1p", "1 pass", "2 pung 1p"]}, seat=2)
    assert moved(punged) >= {"call", "meld"}
    for _ in range(2):
        table.tile("九万").tap()
    assert table.actions() == ["discard 9m"]

    kong = case("a concealed kong stands in a drawn hand")
    table.show(view_at(kong, seat=0, steps=0))
    assert moved(view_at(kong, seat=0, steps=1)) >= {"change", "drawn"}
    session.send("Animation.setPlaybackRate", {"playbackRate": 1})


def test_a_turn_is_announced_and_named_in_a_hidden_tabs_title(stage):
    table = stage(BEFORE_THE_WIN)
    title = table.page.title()
    table.page.evaluate("Object.defineProperty(document, 'hidden', { value: true }) && 0")
    table.show(MAY_WIN)
    expect(table.page).to_have_title(f"轮到你了！ {title}")
    expect(table.page.locator(".commentary p")).to_have_text(["老陈 打出 一筒", "可以：胡, 过"])
    table.show(BEFORE_THE_WIN)
    expect(table.page).to_have_title(title)


def test_a_selection_survives_rotation_and_the_table_clears_a_notch(stage):
    table = stage(IN_TURN, **PHONE)
    table.tile("七万").tap()
    table.page.set_viewport_size({"width": 844, "height": 390})
    insets = {"left": 47, "right": 47, "bottom": 21}
    session = table.page.context.new_cdp_session(table.page)
    session.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    boxes = table.page.locator(".table button:visible").evaluate_all(
        "buttons => buttons.map((button) => button.getBoundingClientRect().toJSON())"
    )
    assert min(box["left"] for box in boxes) >= 47
    assert max(box["right"] for box in boxes) <= 844 - 47
    assert max(box["bottom"] for box in boxes) <= 390 - 21
    table.tile("七万").tap()
    assert table.actions() == ["discard 7m"]
    session.send("Emulation.setSafeAreaInsetsOverride", {"insets": {}})


def test_a_whole_hand_by_keyboard(shared_site, regulars):
    hands = ["123456789m123s59p", "1469m2468s12378p", "2578m3579s12469p", "3689m1468s34789p"]
    shared_site.stack(hands=hands, wall="2m3m4m5p2s7s7m1m1m1m2p2p")
    table = regulars.phone().practise(shared_site)

    def press(*keys):
        for key in keys:
            table.page.keyboard.press(key)

    expect(table.button("不飘")).to_be_visible()
    press("ArrowRight", "Enter")
    expect(table.tiles).to_have_count(14)
    press("ArrowLeft")
    expect(table.tile("九筒")).to_be_focused()
    press("Enter", "Enter")
    expect(table.button("自摸")).to_be_visible()
    press("ArrowUp", "Enter")
    expect(table.sheet).to_be_focused()
    expect(table.sheet).to_have_accessible_description(re.compile("自摸 你胡了"))
    press(*["Tab"] * 5)
    expect(table.button("下一局")).to_be_focused()
