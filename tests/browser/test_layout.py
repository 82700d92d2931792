"""The fullest positions fit every screen, in both languages."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE
from tests.browser.staging import case, in_match, view_at

SIZES = [(360, 640), (390, 664), (390, 844), (844, 390), (768, 1024), (1280, 720), (1920, 1080)]
LARGE_TEXT_SIZES = [(360, 640, True), (390, 664, True), (844, 390, True)]
LONGEST_RIVERS = {4: (24, 16, 16, 16), 3: (34, 24, 24), 2: (45, 45)}
TABLE_PARTS = (
    ".terms > *, .tools, .plate, .standing, .melds .meld, .river, .dial > *, .prompt > *,"
    ".concealed button"
)
SHEET_PARTS = (
    ".sheet-head > *, .winners p, .winners .meld, .birds, .pages, .totals li, .next .button,"
    ".sheet-tools"
)

FAULTS = """(selector) => {
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => `${element.parentNode.className} > ${element.className}`;
  const shared = (a, b) => Math.min(
    Math.min(a.right, b.right) - Math.max(a.left, b.left),
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
  const sticksOut = (a, b) =>
    Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) > 1;
  const parts = [...document.querySelectorAll(selector)].filter((part) => box(part).width);
  const frame = (part) => part.parentNode.closest(".river, .sheet, .stage");
  return [
    ...[...parts, ...document.querySelectorAll(".river li")]
      .filter((part) => sticksOut(box(part), box(frame(part))))
      .map((part) => `${name(part)} sticks out`),
    ...[...document.querySelectorAll(".terms h1, .ledger")]
      .map((part) => part.closest(".pages") ?? part)
      .filter((part) => part.scrollHeight > part.clientHeight + 2)
      .filter(() => !document.querySelector(".with-large-text"))
      .map((part) => `${name(part)} is cut short`),
    ...parts.flatMap((a, index) => parts.slice(index + 1)
      .filter((b) => shared(box(a), box(b)) > 1)
      .map((b) => `${name(a)} overlaps ${name(b)}`)),
  ];
}"""
# The table takes its every size from the stage, so resizing that spares resizing the window.
FAULTS_ON_SCREENS = f"""([selector, screens]) => screens.flatMap(([width, height, isLarge]) => {{
  const stage = document.querySelector(".stage");
  stage.style.cssText = `width: ${{width}}px; height: ${{height}}px`;
  stage.classList.toggle("with-large-text", isLarge);
  const screen = `${{width}}x${{height}}${{isLarge ? " in large text" : ""}}`;
  return [...new Set(({FAULTS})(selector))].map((fault) => `${{screen}}: ${{fault}}`);
}})"""


def crowded(players, melds, offers):
    """More than any one hand can bring together."""
    view = view_at(case("a big hand wins 5 on a discard"), seat=0, steps=1)
    hand, concealed = view["hand"], 13 - 3 * melds
    hand |= {"id": players, "multiplier": 20_000, "active": players - 1}
    hand["players"] = hand["players"][:players]
    for player, river in zip(hand["players"], LONGEST_RIVERS[players], strict=True):
        player |= {"piao": 3, "stake": 888_888, "concealed": concealed}
        player["river"] = [f"{n % 9 + 1}{'msp'[n % 3]}" for n in range(river)]
        player["melds"] = [{"kind": "fed_kong", "tiles": ["8s"] * 4}] * melds
    for seat in view["table"]["seats"][2:]:
        seat["present"] = False
    waits = [{"tile": f"{n}m", "unseen": 3, "value": 20} for n in range(1, 10)]
    decision = offers and {"number": 1, "offers": offers, "deadline": 8000, "seconds": 8}
    view["you"] |= {"tiles": view["you"]["tiles"][:concealed], "waits": waits, "decision": decision}
    return view | {"events": []}


def crowded_tables():
    every_claim = ["win", "kong 5m", "dice_kong 5m", "pung 5m", "chow 5m 345m", "pass"]
    for players, melds in (4, 0), (4, 2), (4, 3), (4, 4), (3, 4), (2, 3), (2, 4):
        offers = every_claim if melds == 3 else None
        yield f"{players} players, {melds} melds", crowded(players, melds, offers)
    yield "a match", in_match(crowded(4, 3, None))


def crowded_sheets():
    for name in (
        "three of six birds hit, the seventh tile is no bird",
        "kong flower on both tiles adds",
        "four pungs and a lone tile, pure suit: 20 from each",
    ):
        yield name, view_at(case(name), seat=0)
    konged = view_at(case("a fed kong is paid, and adds 1 to the win"), seat=0)
    kong, win = konged["hand"]["result"]["payouts"]
    konged["hand"]["result"]["payouts"] = [kong] * (7 - len(win["payments"])) + [win]
    yield "seven payments", konged
    waiting = in_match(view_at(case("kong blast, two winners split it"), seat=0))
    waiting["table"]["seats"][0]["ready"] = True
    yield "waiting in a match", waiting


def faults_at_every_size(table, views, parts):
    screens = [(*size, False) for size in SIZES] + LARGE_TEXT_SIZES
    faults = []
    for name, view in views:
        table.show(view)
        found = table.page.evaluate(FAULTS_ON_SCREENS, [parts, screens])
        faults += [f"{name}, {fault}" for fault in found]
    return faults


@pytest.mark.parametrize("locale", ["zh-CN", "en"])
def test_the_table_and_the_result_sheet_fit(stage, locale):
    tables, sheets = list(crowded_tables()), list(crowded_sheets())
    table = stage(tables[0][1], locale=locale)
    faults = faults_at_every_size(table, tables, TABLE_PARTS)
    table.show(sheets[0][1])
    expect(table.page.locator(".scrim")).not_to_have_attribute("hidden", "")
    table.page.evaluate("document.querySelector('.table').hidden = true")
    faults += faults_at_every_size(table, sheets, SHEET_PARTS)
    assert not faults, "\n".join(faults)


def test_the_table_fits_when_the_browser_enlarges_its_text(stage):
    table = stage(crowded(4, 3, None), **PHONE)
    # The nearest that desktop Chromium comes to Android's text zoom
    table.page.evaluate("document.querySelector('.stage').style.textSizeAdjust = '150%'")
    expect(table.page.locator(".ruler")).to_have_css("height", "150px")
    table.show(table.view)
    assert table.page.evaluate(FAULTS, TABLE_PARTS) == []
