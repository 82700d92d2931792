import gc
import weakref
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.db.models import F
from django.db.models.signals import post_init
from django.utils import timezone

from accounts.wallets import ledger
from accounts.wallets.models import DailyResult, Entry, Hold, House, Posting, Wallet, WeeklyResult
from games.history.audit import checks, hands, running, tasks
from games.history.audit.models import Audit
from games.mahjong.variants import rules_for
from games.rooms import settling
from games.rooms.models import Room
from games.tables import services
from games.tables.models import Hand, HandRecord, Participant, Seat
from tests.accounts.wallets.helpers import hold
from tests.games.history.audit.helpers import differences
from tests.games.rooms.helpers import end_hand, finish_hand, room, seated, table_of
from tests.triggers import lift_triggers, triggers_lifted

pytestmark = pytest.mark.django_db


def new_table(variant="zhuanzhuan"):
    Seat.objects.update(is_present=False)  # or the newcomers would wait to join them
    return table_of(seated(room(Room.Tier.NOVICE, variant), 20_000, 1_000)[0])


@pytest.fixture
def hand():
    """Settled, with gold won or lost by a person."""
    while not Entry.objects.exclude(day=None).exists():
        table = new_table()
        finish_hand(table)
    return Hand.objects.get(pk=table.hand.pk)


def test_hands_of_every_kind_and_in_every_state_are_clean():
    for variant in ("zhuanzhuan", "hunan", "xiangyin"):
        finish_hand(table := new_table(variant))
    players = [seat.participant() for seat in table.seats.all()]
    services.start_hand(table, rules_for("hunan", {}), players, dealer=0)  # for points alone
    finish_hand(table)
    settling.void(new_table().pk)
    end_hand(new_table())
    Room.objects.update(fee=0)
    new_table()
    assert set(Hand.objects.values_list("status", flat=True)) == set(Hand.Status)
    assert differences() == []


def test_rows_are_freed_without_the_collector(hand):
    """An audit runs for long in the server, where garbage in cycles would pile up."""
    rows = []

    def note(instance, **_):
        rows.append(weakref.ref(instance))

    post_init.connect(note)
    gc.disable()
    try:
        assert differences() == []
        assert rows
        assert [type(row()) for row in rows if row()] == []
    finally:
        gc.enable()
        post_init.disconnect(note)


def plus_one(rows, field):
    rows.update(**{field: F(field) + 1})


def rewrite(hand, **changes):
    HandRecord.objects.filter(hand=hand).update(data=hand.record.data | changes)


def move_a_win_to_the_house(hand):
    """Consistently, so that only the hand's record can tell."""
    entry = Entry.objects.exclude(day=None).first()
    Entry.objects.filter(pk=entry.pk).update(amount=F("amount") + 1, balance=F("balance") + 1)
    Entry.objects.create(posting=entry.posting, house=House.BOTS, amount=-1)
    plus_one(Wallet.objects.filter(pk=entry.wallet_id), "balance")
    for model in (DailyResult, WeeklyResult):
        plus_one(model.objects.filter(wallet=entry.wallet_id), "net")
    plus_one(hand.participants.filter(user=entry.wallet_id), "gain")


def gift(kind, reference):
    ledger.post(kind, reference, {Wallet.objects.first().pk: 5, House.BOTS: -5})


TAMPERING = {
    "but its entries come to": lambda hand: plus_one(Wallet.objects, "balance"),
    "has 1 held": lambda hand: plus_one(Wallet.objects.exclude(balance=0), "held"),
    "sums to 1, not 0": lambda hand: plus_one(Entry.objects.filter(house="grants"), "amount"),
    "but should leave": lambda hand: Entry.objects.exclude(wallet=None).first().delete(),
    "its days come to": lambda hand: plus_one(WeeklyResult.objects, "net"),
    " for 20": lambda hand: plus_one(DailyResult.objects, "net"),
    "no result for that day": lambda hand: DailyResult.objects.all().delete(),
    "no result for that week": lambda hand: WeeklyResult.objects.all().delete(),
    "the wrong day": lambda hand: Hand.objects.update(dealt_at=hand.dealt_at - timedelta(days=1)),
    "has no record": lambda hand: hand.record.delete(),
    "terms in wall": lambda hand: rewrite(hand, values=["1", "", "", ""]),
    "terms in seed": lambda hand: rewrite(hand, seed="0" * 64),
    "terms in gold": lambda hand: plus_one(Hand.objects, "multiplier"),
    "terms in variant": lambda hand: Hand.objects.update(options=hand.options | {"birds": 0}),
    "stops before": lambda hand: rewrite(hand, actions=hand.record.data["actions"][:-1]),
    "is not offered take": lambda hand: rewrite(hand, actions=["0 take"]),
    "cannot be replayed": lambda hand: rewrite(hand, values=[]),
    "must be a list": lambda hand: rewrite(hand, hands=None),
    "has points": lambda hand: plus_one(Participant.objects, "points"),
    "has gain": move_a_win_to_the_house,
    "has -20 as fee": lambda hand: plus_one(Hand.objects, "fee"),
    "as stake": lambda hand: plus_one(Participant.objects, "stake"),
    "has 5 as refund": lambda hand: gift(Posting.Kind.REFUND, hand.reference),
    "hand:99999 is no hand for gold": lambda hand: gift(Posting.Kind.PLAY, "hand:99999"),
    "is no hand for gold": lambda hand: Hand.objects.update(multiplier=None),
    "is not in play": lambda hand: hold(hand.reference, Wallet.objects.first().pk, 0),
}


def test_every_kind_of_tampering_is_named(hand, subtests):
    for words, tamper in TAMPERING.items():
        with subtests.test(words), transaction.atomic():
            with triggers_lifted():
                tamper(Hand.objects.get(pk=hand.pk))
            assert words in "\n".join(differences())
            transaction.set_rollback(True)
    assert differences() == []


def test_a_void_hand_must_have_its_fees_refunded():
    table = new_table()
    services.void_hand(table)
    ledger.release(table.hand.reference)
    assert sum("has 0 as refund" in line for line in differences()) == 3


def test_a_hand_in_play_must_have_its_stakes_held():
    ledger.release(new_table().hand.reference)
    assert sum("has 0 as hold" in line for line in differences()) == 2


def test_a_hand_that_is_settled_while_it_is_being_checked_is_no_difference(monkeypatch):
    end_hand(table := new_table())
    check = hands._check_hand

    def settle_first(*arguments):
        settling.settle(table.hand.pk)
        return check(*arguments)

    monkeypatch.setattr(hands, "_check_hand", settle_first)
    assert differences() == []
    assert not Hold.objects.exists()


def test_the_command_shows_progress_and_exits_with_1_naming_each_difference(hand, capsys):
    call_command("audit", language="en")
    printed = capsys.readouterr()
    assert "The books agree" in printed.out
    assert "100%" in printed.err

    lift_triggers()
    with pytest.raises(CommandError, match="differences") as failure:
        call_command("audit", language="en", stdout=(out := StringIO()))
    assert failure.value.returncode == 1
    assert "table tables_handrecord is not protected" in out.getvalue()
    assert [audit.difference_count > 0 for audit in Audit.objects.order_by("pk")] == [False, True]


@pytest.fixture
def slices(monkeypatch):
    """The messages that the worker has yet to get. Each slice is one batch of two rows."""
    waiting = []
    monkeypatch.setattr(tasks.audit_slice, "delay", lambda *message: waiting.append(message))
    monkeypatch.setattr(running, "SLICE_SECONDS", 0)
    monkeypatch.setattr(running, "CHECKS", [check._replace(batch=2) for check in checks.CHECKS])
    return waiting


@pytest.fixture
def next_days_audit(slices, monkeypatch):
    def run():
        tomorrow = timezone.now() + timedelta(days=1)
        monkeypatch.setattr(timezone, "now", lambda: tomorrow)
        tasks.audit_daily()
        while slices:
            tasks.audit_slice(*slices.pop())
        return Audit.objects.latest("pk")

    return run


def test_the_daily_audit_survives_lost_and_doubled_messages_and_runs_once(hand, slices):
    plus_one(Wallet.objects.filter(pk=Wallet.objects.first().pk), "balance")
    tasks.audit_daily()
    tasks.audit_slice(*slices.pop())
    slices.clear()
    tasks.audit_daily()
    while slices:
        [message] = slices
        slices.clear()
        tasks.audit_slice(*message)
        tasks.audit_slice(*message)
    tasks.audit_daily()
    audit = Audit.objects.get()
    assert (slices, audit.difference_count, bool(audit.finished_at)) == ([], 1, True)
    assert audit.rows == sum(check.model.objects.count() for check in checks.CHECKS)


def test_the_daily_audit_skips_what_is_old_but_not_a_hand_that_was_unsettled(hand, next_days_audit):
    table = new_table()
    assert next_days_audit().difference_count == 0
    finish_hand(table)
    plus_one(table.hand.participants.filter(position=0), "points")
    assert [next_days_audit().difference_count for _ in range(2)] == [1, 1]
    table.hand.participants.filter(position=0).update(points=F("points") - 1)
    for _ in range(7):  # until the week's results are old too
        assert next_days_audit().difference_count == 0
    assert next_days_audit().rows == Wallet.objects.count()


def test_staff_read_the_results_and_cannot_change_them(admin_client, next_days_audit):
    plus_one(Wallet.objects, "balance")
    page = f"/admin/audit/audit/{next_days_audit().pk}"
    assert "icon-no" in admin_client.get("/admin/audit/audit/").text
    assert "余额是 20001" in admin_client.get(f"{page}/change/").text
    paths = (f"{page}/change/", f"{page}/delete/", "/admin/audit/audit/add/")
    assert [admin_client.post(path).status_code for path in paths] == [403, 404, 404]
