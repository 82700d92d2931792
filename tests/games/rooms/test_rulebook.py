import re
from typing import get_args

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from accounts.models import User
from games.mahjong.tiles import COPIES, pack, parse_tiles
from games.mahjong.variants import VARIANTS, rules_for
from games.mahjong.variants.patterns import Pattern
from games.rooms.catalogue import value_text
from games.rooms.rulebook.specimens import SPECIMENS

pytestmark = pytest.mark.django_db

TUIDAOHU = ("hunan", "xiangyin")
TUIDAOHU_TOTALS = [
    [-1, 4, -2, -1],
    [-25, 5, 0, 20],
    [86, -22, -42, -22],
    [-34, -2, 38, -2],
    [-31, 95, -33, -31],
]


@pytest.fixture
def read(client, settings):
    def read(variant, section=None, language="zh-hans"):
        """A page's HTML, or one section's."""
        client.cookies[settings.LANGUAGE_COOKIE_NAME] = language
        html = client.get(reverse("rules", args=[variant])).text
        return (
            html.split(f'<section id="{section}">')[1].split("</section>")[0] if section else html
        )

    return read


def text(html):
    return " ".join(strip_tags(html.replace("><", "> <").replace("&nbsp;", " ")).split())


def test_the_index_leads_to_the_default_game_and_needs_no_account(client):
    response = client.get(reverse("rules_index"), follow=True)
    assert response.redirect_chain == [("/rules/zhuanzhuan/", 302)]
    assert "转转麻将规则" in response.text
    assert not User.objects.exists()


def test_an_unknown_game_has_no_page(client):
    assert client.get("/rules/riichi/").status_code == 404


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_tabs_and_the_jump_list_lead_somewhere(read, variant):
    html = read(variant)
    assert re.findall(r'href="/rules/(\w+)/" aria-current="page"><b>', html) == [variant]
    assert all(f'href="/rules/{other}/"' in html for other in VARIANTS)
    assert re.findall(r'<li><a href="#(.+?)"', html) == re.findall(r'<section id="(.+?)"', html)


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_page_is_in_one_language(read, variant):
    def body(language):
        return text(read(variant, language=language).split("<main")[1].partition(">")[2])

    assert not re.findall("[A-Za-z]+", body("zh-hans"))
    assert not re.findall("[一-鿿]+", body("en"))


@pytest.mark.parametrize(("language", "name"), [("zh-hans", "五万"), ("en", "5 Characters")])
def test_every_tile_has_a_name(read, language, name):
    html = read("xiangyin", language=language)
    named = re.findall(r'role="img" aria-label="([^"]+)"><svg class="tile">.*?#(\w+)', html)
    assert len(named) == html.count('<svg class="tile">')
    assert (name, "5m") in named


@pytest.mark.parametrize(
    ("variant", "totals"),
    [
        ("zhuanzhuan", [[4, -4, 0, 0], [-14, 35, -10, -11], [0, -8, 4, 4]]),
        ("hunan", TUIDAOHU_TOTALS),
        ("xiangyin", [*TUIDAOHU_TOTALS, [-5, 10, -5], [-10, 10]]),
    ],
)
def test_the_examples_come_to_the_right_totals(read, variant, totals):
    balances = re.findall(r'<dl class="balance">(.*?)</dl>', read(variant), re.DOTALL)
    shown = [re.findall(r"[-+]?\d+", text(each).replace("−", "-")) for each in balances]
    assert [list(map(int, points)) for points in shown] == totals


@pytest.mark.parametrize(
    ("variant", "line"),
    [
        ("zhuanzhuan", "East pays South base 2 + birds 4 + kongs 1 + piao 5 12"),
        ("hunan", "East pays North hand 10 + birds 10 20"),
        ("hunan", "East, on the best wait all pungs + kong flower, worth 10"),
        ("hunan", "What would have come in South pays East hand 10 + birds 10 20"),
        ("hunan", "West pays South hand 20 + birds 20 − over the cap 10 + piao 3 33"),
    ],
)
def test_a_payment_is_shown_with_its_parts(read, variant, line):
    assert line in text(read(variant, "examples", "en"))


def test_every_pattern_has_a_hand_that_wins():
    assert {name for each in SPECIMENS for name in each.patterns} == set(get_args(Pattern))
    for each in SPECIMENS:
        concealed = parse_tiles(each.tiles)
        tiles = concealed + [tile for meld in each.melds for tile in meld.tiles]
        assert len(concealed) + 3 * len(each.melds) == 14
        assert max(map(tiles.count, tiles)) <= COPIES
        assert rules_for("hunan", {}).completes(pack(concealed), each.melds)


@pytest.mark.parametrize("variant", TUIDAOHU)
def test_the_patterns_are_listed_with_their_values(read, variant):
    html = read(variant, "patterns")
    assert dict(re.findall(r"<h3>(.+?)</h3>\s*<strong>(\d+)", html)) == {
        "碰碰胡": "5",
        "全求人": "10",
        "将将胡": "5",
        "清一色": "5",
        "七小对": "5",
        "豪华七对": "10",
        "双豪华七对": "20",
        "杠上开花": "5",
        "抢杠胡": "5",
        "海底胡": "5",
    }
    assert "小胡 1 1 个大胡 5 2 个大胡 10 3 个大胡 20 4 个大胡 40" in text(html)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_option_is_listed_with_its_default(read, variant):
    rules = rules_for(variant, {})
    listed = dict(re.findall(r'id="option-(\w+)">(.*?)</div>', read(variant), re.DOTALL))
    assert listed.keys() == rules.choices().keys()
    for name, choices in rules.choices().items():
        shown = re.findall(r"<(?:b|span)>(.+?)</", listed[name])
        assert shown[0] == f"{value_text(name, getattr(rules, name))}（默认）"
        assert len(set(shown)) == len(choices)


def test_kongs_are_priced_for_each_table_size(read):
    html = read("xiangyin", "kongs")
    assert re.findall(r"付 (\d) 分", html) == ["3", "1", "2"]
    assert re.findall(r"3 人桌共进 (\d) 分", html) == ["2", "2", "4"]
    assert re.findall(r"2 人桌共进 (\d) 分", html) == ["1", "1", "2"]


def test_the_diagrams_show_where_birds_land(read):
    figures = re.findall(r"<figure.*?</figure>", read("xiangyin", "birds", "en"), re.DOTALL)
    assert list(map(text, figures)) == [
        "4 players starting seat next opposite previous",
        "3 players starting seat next nobody previous",
        "2 players starting seat nobody opposite nobody",
    ]
    assert "hit miss miss miss" in text(read("zhuanzhuan", "catching-birds", "en"))


@pytest.mark.parametrize(
    ("hunan", "xiangyin"),
    [
        ("at least 3 tiles", "at least 2 tiles"),
        ("Nobody may chow, pung or kong them", "Only one claim goes through"),
        ("not straight after a pung", "straight after a pung or a chow too"),
        ("all 2-5-8 must be self-drawn", "all 2-5-8 wins on a discard"),
    ],
)
def test_each_tuidaohu_page_states_its_own_rule(read, hunan, xiangyin):
    pages = [read(variant, language="en") for variant in TUIDAOHU]
    assert [(hunan in page, xiangyin in page) for page in pages] == [(True, False), (False, True)]


@pytest.fixture(scope="module")
def site(serve_for_module):
    return serve_for_module()


@pytest.mark.parametrize("width", [360, 1280])
@pytest.mark.parametrize("language", ["zh-hans", "en"])
def test_nothing_is_wider_than_its_box(browser, site, settings, language, width):
    with browser.new_context(viewport={"width": width, "height": 740}) as context:
        cookie = {"name": settings.LANGUAGE_COOKIE_NAME, "value": language, "url": site.url}
        context.add_cookies([cookie])
        page = context.new_page()
        for variant in VARIANTS:
            page.goto(f"{site.url}/rules/{variant}/")
            assert page.locator("html").get_attribute("lang") == language
            assert not page.locator("html, main a, section, .cloth, .laid-out").evaluate_all(
                "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.outerHTML)"
            )
