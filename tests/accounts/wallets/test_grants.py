from uuid import uuid4

import pytest

from accounts.services import create_guest
from accounts.wallets import grants, ledger
from accounts.wallets.models import Policy
from tests.accounts.wallets.helpers import balance, hold, player_with, set_balance

pytestmark = pytest.mark.django_db


def test_check_in_grows_each_day_in_a_row_up_to_its_ceiling(set_clock):
    user, granted = create_guest(), []
    for day in range(1, 10):
        set_clock(f"2027-03-0{day} 12:00")
        granted.append(grants.check_in(user.pk))
    assert granted == [2_000, 2_500, 3_000, 3_500, 4_000, 4_500, 5_000, 5_000, 5_000]
    assert balance(user) == 20_000 + sum(granted)


def test_check_in_goes_by_the_sites_midnight(set_clock):
    user = create_guest()
    for moment, gold in [
        ("2027-03-01 00:00:00", 2_000),
        ("2027-03-01 08:00:00", 0),  # midnight in UTC
        ("2027-03-01 23:59:59", 0),
        ("2027-03-02 00:00:00", 2_500),
        ("2027-03-03 23:59:59", 3_000),
        ("2027-03-05 00:00:00", 2_000),  # a day was missed
        ("2027-03-04 12:00:00", 0),  # the clock was put back
    ]:
        set_clock(moment)
        assert grants.check_in(user.pk) == gold, moment


@pytest.mark.parametrize(("gold", "granted"), [(0, 3_000), (999, 3_000), (1_000, 0), (1_001, 0)])
def test_relief_is_for_those_under_the_threshold(gold, granted):
    user = player_with(gold)
    assert grants.claim_relief(user.pk) == granted
    assert balance(user) == gold + granted


def test_relief_comes_three_times_a_day(set_clock):
    user = create_guest()

    def claim():
        return grants.claim_relief(set_balance(user, 0).pk)

    set_clock("2027-03-01 23:59:59")
    assert [claim() for _ in range(4)] == [3_000, 3_000, 3_000, 0]
    set_clock("2027-03-02 00:00:00")
    assert claim() == 3_000


@pytest.mark.parametrize("stake", [0, 980])
def test_there_is_no_relief_at_a_table(stake):
    user = player_with(stake)
    hold("hand:1", user.pk, stake)
    assert grants.claim_relief(user.pk) == 0
    ledger.release("hand:1")
    assert grants.claim_relief(user.pk) == 3_000


def test_grants_follow_the_policy(set_clock):
    figures = {"check_in_grant": 10, "check_in_step": 7, "check_in_ceiling": 20}
    Policy.objects.create(id=1, relief_grant=5, relief_under=100, reliefs_a_day=2, **figures)
    user, granted = player_with(0), []
    for day in range(1, 4):
        set_clock(f"2027-03-0{day} 12:00")
        granted.append(grants.check_in(user.pk))
    assert granted == [10, 17, 20]
    assert [grants.claim_relief(user.pk) for _ in range(3)] == [5, 5, 0]


def test_an_adjustment_is_made_once_for_each_key():
    user, key = create_guest(), uuid4()
    assert [grants.adjust(user, -20_000, key) for _ in range(2)] == [True, False]
    assert grants.adjust(user, 7, uuid4())
    assert balance(user) == 7


def test_an_adjustment_never_takes_held_gold():
    user, key = create_guest(), uuid4()
    hold("hand:1", user.pk, 19_000)
    with pytest.raises(ledger.NotEnoughGoldError):
        grants.adjust(user, -1_001, key)
    assert grants.adjust(user, -1_000, key)
    assert balance(user) == 19_000


@pytest.mark.parametrize("amount", [0, 10**12 + 1, -(10**12) - 1])
def test_an_adjustment_of_nothing_or_too_much_is_refused(amount):
    with pytest.raises(ValueError, match="from 1 to"):
        grants.adjust(create_guest(), amount, uuid4())
