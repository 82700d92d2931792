from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.wallets import ledger
from accounts.wallets.daily import results_on
from accounts.wallets.models import Entry, House, Posting
from games.moderation import takings
from games.moderation.models import HouseDay, StaffAction
from games.rooms import matching, queue, settling
from games.tables.models import Hand
from tests.games.deals import DEALT_WIN
from tests.games.history.audit import helpers as audit
from tests.games.moderation.helpers import hand_url, logged, player_url, press
from tests.games.rooms.friends.helpers import fresh, started
from tests.games.rooms.helpers import (
    ask_again,
    end_hand,
    finish_hand,
    gold_of,
    player,
    room,
    seated,
    set_gold,
    table_of,
)

pytestmark = pytest.mark.django_db
FEE = 60


def differences():
    """A stacked deal is not its seed's, as the audit rightly says."""
    return [found for found in audit.differences() if "from its seed" not in found]


@pytest.fixture
def hand(stack):
    """Settled, among three people and a bot, with a person as its winner."""
    stack(**DEALT_WIN)
    people = seated(room(), *[20_000] * 3)
    finish_hand(table_of(people[0]))
    hand = Hand.objects.get()
    hand.people, hand.winner = people, hand.participants.exclude(user=None).get(gain__gt=0)
    return hand


def test_an_adjustment_is_confirmed_and_a_double_click_posts_it_once(operator):
    user, form = player(), {"sign": -1, "amount": "５００", "key": uuid4()}
    assert press(operator, player_url(user, "adjust"), **form) == "unconfirmed"
    assert gold_of(user) == 20_000
    for _click in range(2):
        assert press(operator, player_url(user, "adjust"), confirmed="", **form) == ""
    assert (gold_of(user), len(logged()), differences()) == (19_500, 1, [])


def test_an_adjustment_takes_no_stake_and_is_never_ones_own(operator, owner):
    [playing] = seated(room(), 20_000)
    form = {"sign": -1, "amount": 1, "key": uuid4(), "confirmed": ""}
    assert "没有这么多" in press(operator, player_url(playing, "adjust"), **form)
    assert press(operator, player_url(playing, "adjust"), **form | {"sign": 1, "amount": 10**13})
    for who in (operator, owner):
        assert "自己" in press(who, player_url(who.pk, "adjust"), **form)
    assert logged() == []


def test_a_reversal_undoes_the_result_once(hand, operator):
    assert press(operator, hand_url(hand, "reverse")) == "unconfirmed"
    assert press(operator, hand_url(hand, "reverse"), confirmed="") == ""
    assert "只能撤销一次" in press(operator, hand_url(hand, "reverse"), confirmed="")
    assert {gold_of(user) for user in hand.people} == {20_000 - FEE}
    assert set(results_on(timezone.localdate(), hand.people).values()) == {0}
    assert (len(logged()), differences()) == (1, [])


def test_the_house_covers_what_is_spent_but_not_what_is_only_staked(hand, operator):
    ask_again(*hand.people)
    Hand.objects.update(ended_at=timezone.now() - timedelta(minutes=1))
    matching.match(room().pk)
    assert "冻结" in press(operator, hand_url(hand, "reverse"), confirmed="")
    settling.void(hand.table_id)
    set_gold(hand.winner.user_id, 100)
    assert press(operator, hand_url(hand, "reverse"), confirmed="") == ""
    assert sorted(map(gold_of, hand.people)) == [0, 20_000 - FEE, 20_000 - FEE]
    covered = Entry.objects.get(posting__kind="reversal", house=House.GRANTS)
    assert (covered.amount, differences()) == (100 - hand.winner.gain, [])


def test_the_audit_finds_a_reversal_that_is_not_the_hands(hand):
    amounts = {hand.winner.user_id: -1, House.GRANTS: 1}
    ledger.post(Posting.Kind.REVERSAL, hand.reference, amounts, timezone.localdate())
    assert any(f"-1 as reversal for account {hand.winner.user_id}" in d for d in differences())


@pytest.mark.parametrize("progress", [lambda table: None, end_hand])
def test_a_void_refunds_the_fees_and_frees_the_players(operator, progress):
    four = seated(room(), *[20_000] * 4)
    progress(table := table_of(four[0]))
    assert press(operator, hand_url(table.hand, "void")) == ""
    assert ({gold_of(user) for user in four}, differences()) == ({20_000}, [])
    for user in four:
        queue.join(user, room())
    matching.match(room().pk)
    assert "已经结束" in press(operator, hand_url(table.hand, "void"))  # the second click
    finish_hand(table_of(four[0]))
    assert (len(logged()), differences()) == (1, [])


def test_a_table_that_is_left_open_after_a_void_deals_again():
    four = seated(room(), *[20_000] * 4)
    settling.void((table := table_of(four[0])).pk)
    ask_again(*four)
    matching.match(room().pk)
    finish_hand(table_of(four[0]))
    assert (table_of(four[0]), differences()) == (table, [])


def test_a_void_ends_a_friend_match(operator):
    friends, people = started()
    assert press(operator, hand_url(friends.table.hand, "void")) == ""
    assert (fresh(friends).ending, table_of(people[0])) == ("dissolved", None)


def test_an_operator_neither_voids_nor_reverses_their_own_hand(operator):
    queue.join(operator.pk, room())
    seated(room(), *[20_000] * 3)
    table = table_of(operator.pk)
    assert "自己" in press(operator, hand_url(table.hand, "void"))
    finish_hand(table)
    assert "自己" in press(operator, hand_url(table.hand, "reverse"), confirmed="")


def test_the_database_refuses_to_change_the_staff_log(operator):
    press(operator, player_url(player(), "adjust"), sign=1, amount=1, key=uuid4(), confirmed="")
    for change in (lambda rows: rows.update(reason="x"), lambda rows: rows.delete()):
        with pytest.raises(IntegrityError), transaction.atomic():
            change(StaffAction.objects.all())


def test_the_chart_has_the_same_sums_before_and_after_they_are_stored(hand, monkeypatch):
    bot = hand.participants.get(user=None)
    expected = takings.Day(timezone.localdate(), 60_000, 3 * FEE, -bot.gain)
    assert (takings.add_slice(), takings.last_days(2)[-1]) == (False, expected)
    monkeypatch.setattr(takings, "COMMITTED_AFTER", timedelta(0))
    monkeypatch.setattr(takings, "SLICE", 3)
    while takings.add_slice():
        pass
    assert (HouseDay.objects.get().fees, takings.last_days(2)[-1]) == (3 * FEE, expected)
