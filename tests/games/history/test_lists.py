"""Lists and statistics, against the hands' own rows."""

import re
from datetime import datetime, timedelta
from html import unescape
from importlib import import_module
from itertools import product
from urllib.parse import urlencode

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from games.history.models import DayTally, Played, Tally
from games.history.views import lists
from games.rooms import matching, queue
from games.rooms.friends import founding
from games.tables import services
from games.tables.models import Hand, Participant
from tests.api import Caller
from tests.games.deals import CLAIMS, DEALT_WIN
from tests.games.rooms.friends.helpers import all_ready, finish, fresh, started
from tests.games.rooms.helpers import finish_hand, let_pass, room, table_of
from tests.work import counting

pytestmark = pytest.mark.django_db

# Auto play gives up the dealer's 9p, on which seat 1 wins.
DEAL_IN = CLAIMS | {"hands": ["2679m134678s2489p", "123m456s2345578p", *CLAIMS["hands"][2:]]}


@pytest.fixture
def career(stack):
    """A player, and their hands with the kind of room of each: two a day, either side of noon."""
    stack(**DEALT_WIN)
    match, people = started(2, variant="zhuanzhuan", hands=4)
    me, rooms = people[0], []

    def note(kind):
        hand = Hand.objects.latest("pk")
        hours = 24 * (len(rooms) // 2) + 23.5 * (len(rooms) % 2)
        hand.dealt_at = timezone.make_aware(datetime.fromisoformat("2026-03-01 00:10"))
        hand.dealt_at += timedelta(hours=hours)
        hand.save()
        rooms.append(kind)

    for number, deal in enumerate((DEALT_WIN, DEAL_IN, DEALT_WIN, DEALT_WIN)):
        stack(**deal)
        note("friends")
        finish(match)
        if number < 3:
            all_ready(match, people)
    for variant, deal in (("zhuanzhuan", DEAL_IN), ("hunan", DEALT_WIN), ("zhuanzhuan", DEALT_WIN)):
        stack(**deal)
        queue.join(me, where := room(variant=variant))
        let_pass(60)
        matching.match(where.pk)
        note("beginner")
        finish_hand(table_of(me))
        services.close(table_of(me))
    practice = founding.open_practice(me, "xiangyin")
    note("practice")
    finish(fresh(practice))
    seats = Participant.objects.filter(user=me).select_related("hand").order_by("hand")
    return me, list(zip(seats, rooms, strict=True))


def test_each_search_finds_its_hands_and_their_figures(career):
    me, hands = career
    assert {seat.outcome for seat, _ in hands} >= {"self_draw", "deal_in"}
    caller = Caller(me)
    spans = (("", ""), ("2026-03-02", ""), ("2026-03-01", "2026-03-01"), ("", "2026-02-28"))
    for variant, kind, (since, until) in product(("", "zhuanzhuan"), ("", "beginner"), spans):
        found = [
            seat
            for seat, venue in reversed(hands)
            if variant in ("", seat.hand.variant) and kind in ("", venue)
            if since <= str(timezone.localdate(seat.hand.dealt_at)) <= (until or "9")
        ]
        query = urlencode({"variant": variant, "room": kind, "since": since, "until": until})
        listed = caller.ok("get", f"hands/?{query}")["results"]
        assert [hand["id"] for hand in listed] == [seat.hand_id for seat in found]

        figures, outcomes = caller.ok("get", f"statistics/?{query}"), [s.outcome for s in found]
        wins = [(s.points, s.hand_id) for s in found if s.outcome in ("win", "self_draw")]
        totals = {
            "win_rate": len(wins),
            "self_draw_rate": outcomes.count("self_draw"),
            "deal_in_rate": outcomes.count("deal_in"),
            "average_points": sum(seat.points for seat in found),
        }
        for name, total in totals.items():
            assert figures[name] == (total / len(found) if found else None), (query, name)
        assert figures["gain"] == sum(seat.gain for seat in found)
        best = figures["best"]
        assert (best and (best["points"], best["hand"])) == max(wins, default=None)


def test_the_pages_list_every_hand_and_match_once(career, monkeypatch):
    me, hands = career
    monkeypatch.setattr(lists, "PAGE_SIZE", 3)
    browser, listed, url = Caller.in_browser(me), [], "/hands/?variant=ｚhuanzhuan "
    while url:
        page = browser.get(url).text
        listed += re.findall(r'<a href="/hands/(\d+)/">', page)
        url = unescape("".join(re.findall(r'id="earlier" hx-get="([^"]+)"', page)))
    assert listed == [str(s.hand_id) for s, _ in hands[::-1] if s.hand.variant == "zhuanzhuan"]

    [match] = browser.ok("get", "matches/")["results"]
    [own] = [score for score in match["scores"] if score["is_you"]]
    assert (match["played"], match["ending"]) == (4, "finished")
    assert own["points"] == sum(seat.points for seat, kind in hands if kind == "friends")
    assert browser.get("/matches/").text.count(f'href="/tables/{match["table"]}/"') == 1
    scoreboard = browser.get(f"/tables/{match['table']}/").text
    linked = re.findall(r'<a href="/hands/(\d+)/">', scoreboard)
    assert linked == [str(seat.hand_id) for seat, kind in hands if kind == "friends"]
    assert browser.ok("get", "matches/?variant=hunan")["results"] == []

    backwards = "hands/?since=2026-03-02&until=2026-03-01"
    assert "The first day is after the last." in browser.get(f"/{backwards}").text
    assert browser.refusal("get", backwards) == (400, "invalid")
    assert browser.refusal("get", "statistics/?room=attic") == (400, "invalid")
    assert list(browser.error["fields"]) == ["room"]


def test_the_migration_enters_older_hands_as_settlement_would_have(career):
    def contents():
        played = Played.objects.order_by("user", "hand").values()
        tallies = Tally.objects.order_by("user", "variant", "room").values()
        days = DayTally.objects.order_by("pk").values()
        return [row | {"id": None} for row in played], list(tallies), list(days)

    settled = contents()
    for model in (Played, Tally, DayTally):
        model.objects.all().delete()
    migration = import_module("games.history.migrations.0002_enter_settled_hands")
    for operation in migration.Migration.operations:
        operation.code(apps, None)
    connection.cursor().execute(
        import_module("games.history.migrations.0004_tally_past_days").TALLY_DAYS
    )
    assert contents() == settled


def test_a_search_and_a_scoreboard_read_none_of_the_players_other_hands(career):
    me, hands = career
    table, browser = hands[0][0].hand.table_id, Caller.in_browser(me)
    searches = "until=2026-03-02", "room=novice", "since=2026-03-02&until=2026-03-03"
    paths = [f"/{page}/?{each}" for page in ("hands", "matches") for each in searches]

    def steps(path):
        with counting(connection) as count:
            assert browser.get(path).status_code == 200
        return count.steps

    before = {path: steps(path) for path in [*paths, f"/tables/{table}/"]}
    terms = {"table": hands[-1][0].hand.table, "status": "settled", "options": {}, "dealer": 0}
    later = Hand.objects.bulk_create(Hand(variant="hunan", **terms) for _ in range(300))
    seats = (Participant(-hand.pk, hand=hand, position=0, user_id=me) for hand in later)
    Participant.objects.bulk_create(seats)  # first in the index, as older hands are
    kind = {"day": "2026-04-01", "variant": "hunan", "room": "practice", "points": 0, "gain": 0}
    Played.objects.bulk_create(Played(user_id=me, hand=hand, **kind) for hand in later)
    assert [path for path in before if steps(path) > before[path] + len(later)] == []
    [(table_sql,)] = connection.cursor().execute(
        "SELECT sql FROM sqlite_master WHERE name = 'history_daytally'"
    )
    assert table_sql.endswith("WITHOUT ROWID")
    assert connection.cursor().execute("PRAGMA integrity_check").fetchall() == [("ok",)]
