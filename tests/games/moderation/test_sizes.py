"""What has piled up adds nothing to the database's work."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts import services
from accounts.models import User
from accounts.wallets.models import DailyResult, Entry, Posting
from games.history.audit.checks import final_ids
from games.moderation import exports, reports
from games.tables.models import Hand, Participant, Table
from tests.accounts.people import device
from tests.games.rooms.helpers import room, seated, table_of
from tests.work import counting

pytestmark = pytest.mark.django_db
PILE = 500


def pile_up(player):
    """Other accounts, and a year-old past for one player."""
    first, then = User.objects.count(), timezone.now() - timedelta(days=365)
    User.objects.bulk_create(
        User(username=f"u{n}", nickname_key=f"k{n}", is_guest=True)
        for n in range(first, first + PILE)
    )
    table = Table.objects.create(size=4, is_open=False)
    terms = {"table": table, "status": "settled", "options": {}, "dealer": 0, "dealt_at": then}
    hands = Hand.objects.bulk_create(
        Hand(variant="hunan", ended_at=then, **terms) for _ in range(PILE)
    )
    Participant.objects.bulk_create(Participant(hand=h, position=0, user_id=player) for h in hands)
    postings = Posting.objects.bulk_create(
        Posting(kind="fee", reference=hand.reference, posted_at=then) for hand in hands
    )
    Entry.objects.bulk_create(Entry(posting=each, house="fees", amount=0) for each in postings)
    DailyResult.objects.bulk_create(
        DailyResult(wallet_id=player, day=then.date() - timedelta(days=first + n))
        for n in range(PILE)
    )


def test_no_search_export_report_or_login_reads_the_pile(owner, monkeypatch):
    monkeypatch.setattr("games.moderation.admin.lists.ShortPaginator.MOST", 60)
    player, *_others = seated(room(), *[20_000] * 4)
    table, client = table_of(player), device(owner)
    rival = table.seats.exclude(user=player).first().position
    since, reasons = timezone.now() - timedelta(days=1), iter(["abuse", "name"])
    hands = f"/admin/moderation/dealthand/?player={player}"
    jobs = {
        "nickname": lambda: client.get("/admin/accounts/user/?q=老陈"),
        "staff": lambda: client.get("/admin/accounts/user/?kind=staff"),
        "members": lambda: client.get("/admin/accounts/user/?kind=member"),
        "hands": lambda: client.get(hands),
        "one hand": lambda: client.get(f"{hands}&q={table.hand_id}"),
        "export": lambda: list(exports.lines(exports.LEDGER, since, timezone.now())),
        "report": lambda: reports.file_report(player, table.pk, rival, next(reasons)),
        "login": lambda: Client().post("/accounts/login/", {"login": "a@b.cn", "password": "x"}),
        "owner": lambda: User.objects.filter(is_superuser=True).count(),
        "audit": final_ids,
    }

    def steps(job):
        with counting(connection) as count:
            job()
        return count.steps

    pile_up(player)
    before = {name: steps(job) for name, job in jobs.items()}
    pile_up(player)
    assert [name for name, job in jobs.items() if steps(job) > before[name] + PILE] == []
    assert [hand.pk for hand in jobs["one hand"]().context["cl"].result_list] == [table.hand_id]
    listed = [hand.pk for hand in jobs["hands"]().context["cl"].result_list]
    assert listed == list(Hand.objects.order_by("-pk").values_list("pk", flat=True)[:50])


def test_a_guest_gets_the_shortest_free_name_for_the_same_queries(monkeypatch):
    monkeypatch.setattr("accounts.nicknames.random_nickname", lambda digits: "牌" * digits)
    made = []
    for _ in range(3):
        with counting(connection) as count:
            made.append((len(services.create_guest().nickname), count.queries))
    assert made == [(length, count.queries) for length in (4, 5, 6)]
