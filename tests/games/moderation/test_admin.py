"""The admin as a whole: what it never shows, and what it costs."""

import re
from html import unescape
from urllib.parse import urljoin

import pytest
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, resolve, reverse
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.door.models import Newcomer
from accounts.models import User
from accounts.notices.models import Announcement
from accounts.sanctions.models import BlockedWord
from accounts.services import rename
from games.history.audit.models import Audit
from games.moderation import reports, sanctioning
from games.moderation.admin.base import StaffAdmin
from games.moderation.models import Flag
from games.rooms import matching
from games.tables.models import JournalEntry
from tests.accounts.people import device
from tests.games.moderation.helpers import player_url
from tests.games.rooms.helpers import ask_again, finish_hand, room, seated, table_of

pytestmark = pytest.mark.django_db

GROWING = "tables_hand|tables_participant|tables_table|wallets_entry|wallets_posting"


@pytest.fixture
def live(owner):
    """A hand in play, on a site that has a row of every kind."""
    people = seated(room(), *[20_000] * 4)
    first, second, *_ = User.objects.filter(pk__in=people)
    finish_hand(table_of(first.pk))
    ask_again(*people)
    matching.match(room().pk)
    table = table_of(first.pk)
    JournalEntry.objects.create(hand=table.hand, sequence=0, seat=0, text="value 5ec2e7")
    reports.file_report(first.pk, table.pk, second.seat.position, "cheating")
    sanctioning.impose(owner, second, "mute", "骂人")
    Flag.objects.create(kind="browser", first=first, second=second, evidence={"shared": 1})
    Newcomer.objects.create(user=first, asked_at=timezone.now())
    Announcement.objects.create(text="比赛")
    BlockedWord.objects.create(word="赌钱")
    Audit.objects.create(finished_at=timezone.now())
    return table.hand


def routes(patterns=None):
    for pattern in admin.site.get_urls() if patterns is None else patterns:
        yield from routes(pattern.url_patterns) if isinstance(pattern, URLResolver) else [pattern]


def url_of(route):
    if "object_id" not in str(route.pattern):
        return reverse(f"admin:{route.name}")
    model = next(m for m in admin.site._registry if f"_{m._meta.model_name}_" in route.name)
    row = model.objects.order_by("pk").last()
    return reverse(f"admin:{route.name}", args=[row.pk if row else 1])


def crawl(client):
    """Every page that links lead to from the front page, and every route."""
    waiting = {"/admin/", *(url_of(route) for route in routes() if route.name != "logout")}
    pages = {}
    while waiting:
        url = waiting.pop()
        response = client.get(url, follow=True)
        assert response.status_code == 200, url
        pages[url] = response.text
        links = re.findall(r'<a [^>]*href="([^"#]+)"', response.text)
        found = {urljoin(url, unescape(link)) for link in links}
        kinds = {resolve(page.partition("?")[0]).view_name for page in pages}
        for link in found - pages.keys():
            kind = resolve(link.partition("?")[0]).view_name
            if re.match("/admin/|/hands/", link) and (kind not in kinds or "hand" in link):
                waiting.add(link)
    return pages


def test_an_owner_sees_nothing_of_a_live_hand_and_no_english(live, owner):
    with CaptureQueriesContext(connection) as queries:
        pages = crawl(device(owner))
    assert f"/admin/moderation/dealthand/{live.pk}/change/" in pages
    for url, page in pages.items():
        assert live.seed not in page, url
        assert "5ec2e7" not in page, url
        if url.startswith("/admin/") and not re.search("jsi18n|/title/", url):
            assert "tiles.svg" not in page, url
            text = strip_tags(re.sub(r"(?s)<(code|script).*?</\1>", "", page))
            assert set(re.findall(r"(?<!&)\b[A-Za-z]{3,}", text)) <= {"owner", "CSV", "Excel"}, url
    journal = f'"tables_journalentry"."hand_id" = {live.pk}'
    assert not any(journal in query["sql"] for query in queries)


def test_no_lookup_search_or_spare_route_reaches_the_seed(live, owner):
    client, hands = device(owner), "/admin/moderation/dealthand/"
    for url in [
        f"{hands}?seed__startswith={live.seed[:2]}",
        f"{hands}?journal__text__contains=5ec",
        f"/admin/moderation/opentable/?hand__seed={live.seed}",
        f"/admin/moderation/report/?hand__seed={live.seed}",
        f"{hands}?_to_field=seed&_popup=1",
    ]:
        assert client.get(url).status_code == 400, url
    assert client.get(hands, {"q": live.seed}).context["cl"].result_count == 0
    for url in [
        f"{hands}{live.seed}/change/?_to_field=seed",
        *(f"{hands}{live.pk}/{view}/" for view in ("history", "delete")),
        "/admin/autocomplete/?app_label=moderation&model_name=report&field_name=hand",
        "/admin/tables/hand/",
    ]:
        assert client.get(url).status_code == 404, url


def test_an_owner_edits_no_record(live, owner):
    for model in ("ledgerentry", "dealthand", "staffaction"):
        for view in ("add", "1/change", "1/delete"):
            url = f"/admin/moderation/{model}/{view}/"
            assert device(owner).post(url, {"post": "yes"}).status_code in {403, 404}, url


@pytest.mark.skipif("connection.vendor != 'sqlite'", reason="reads SQLite's plans")
def test_no_page_reads_the_whole_of_a_table_that_grows(live, owner, monkeypatch):
    """A scan is allowed only in the table's own order, up to a limit."""
    monkeypatch.setattr(StaffAdmin, "list_per_page", 1)  # a list of one page has no limit
    with CaptureQueriesContext(connection) as queries:
        crawl(device(owner))
    for sql in {query["sql"] for query in queries if query["sql"].startswith("SELECT")}:
        with connection.cursor() as cursor:
            plan = "\n".join(row[-1] for row in cursor.execute(f"EXPLAIN QUERY PLAN {sql}"))
        if re.search(rf"SCAN ({GROWING}|U0)\b(?! USING .*open_tables)", plan):
            assert "LIMIT" in sql, sql
            assert "WHERE" not in sql, sql
            assert "TEMP B-TREE" not in plan, sql


def test_players_are_found_as_people_type_them(moderator):
    chen = User.objects.create_user("chen88")
    rename(chen, "湘江老陈")
    for typed in ("老陳", " CHEN88 ", f"＃{chen.pk}"):
        found = device(moderator).get("/admin/accounts/user/", {"q": typed})
        assert list(found.context["cl"].result_list) == [chen], typed
    for odd in ("q=" + "9" * 30, "q=%00", "q=%2B", "p=99", "kind=x", "o=9.x"):
        assert device(moderator).get(f"/admin/accounts/user/?{odd}").status_code < 400, odd
    for odd in ("status=%00", "player=%00", "player=" + "9" * 18):
        assert device(moderator).get(f"/admin/moderation/report/?{odd}").status_code == 200, odd
    assert device(moderator).get(player_url(10**30)).status_code == 404


def test_the_front_page_counts_what_is_going_on(live, owner):
    figures = device(owner).get("/admin/").context["figures"]
    assert {str(figure.label): figure.number for figure in figures} == {
        "在线玩家": 4,
        "排队中": 0,
        **dict.fromkeys(["当前牌桌", "未结算牌局", "待处理举报", "可疑组合", "入会申请"], 1),
    }
