import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import Sum

from accounts.models import User
from accounts.services import create_guest
from accounts.wallets import ledger
from accounts.wallets.models import Entry, Hold, House, Policy, Posting, Wallet
from tests.accounts.wallets.helpers import hold

pytestmark = pytest.mark.django_db
PLAY = Posting.Kind.PLAY


def balance(user):
    return Wallet.objects.get(pk=user.pk).balance


def test_every_new_account_gets_the_welcome_grant_from_the_house():
    guest, owner = create_guest(), User.objects.create_superuser("owner")
    owner.save()
    assert (balance(guest), balance(owner)) == (20_000, 20_000)
    assert Entry.objects.filter(house=House.GRANTS).aggregate(sum=Sum("amount"))["sum"] == -40_000


def test_the_welcome_grant_follows_the_policy():
    Policy.objects.create(id=1, welcome_grant=7)
    assert balance(create_guest()) == 7


def test_a_posting_moves_gold_once():
    winner, loser = create_guest(), create_guest()
    amounts = {winner.pk: 500, loser.pk: -300, House.BOTS: -200}
    assert [ledger.post(PLAY, "hand:1", amounts) for _ in range(2)] == [True, False]
    assert (balance(winner), balance(loser)) == (20_500, 19_700)
    assert list(Wallet.objects.get(pk=loser.pk).entries.values_list("amount", "balance")) == [
        (20_000, 20_000),
        (-300, 19_700),
    ]


def test_an_unbalanced_posting_is_refused():
    with pytest.raises(ledger.UnbalancedError):
        ledger.post(PLAY, "hand:1", {create_guest().pk: 1})


def test_an_overdraft_is_refused_and_leaves_no_trace():
    rich, poor = create_guest(), create_guest()
    with pytest.raises(ledger.NotEnoughGoldError):
        ledger.post(PLAY, "hand:1", {rich.pk: 20_001, poor.pk: -20_001})
    assert balance(rich) == 20_000
    assert ledger.post(PLAY, "hand:1", {rich.pk: 20_000, poor.pk: -20_000})


def test_held_gold_cannot_be_spent_until_it_is_released():
    user = create_guest()
    hold("hand:1", user.pk, 19_999)
    spend = {user.pk: -2, House.FEES: 2}
    with pytest.raises(ledger.NotEnoughGoldError):
        ledger.post(PLAY, "other", spend)
    ledger.release("hand:1")
    ledger.release("hand:1")
    assert ledger.post(PLAY, "other", spend)
    assert Wallet.objects.get().held == 0


@pytest.mark.parametrize("change", [{"balance": -1}, {"held": 20_001}])
def test_the_database_refuses_a_broken_wallet(change):
    create_guest()
    with pytest.raises(IntegrityError), transaction.atomic():
        Wallet.objects.update(**change)


@pytest.mark.parametrize("seed", range(3))
def test_the_books_balance_after_any_mix_of_postings_and_holds(seed):
    rng = random.Random(seed)
    people = [create_guest().pk for _ in range(4)]
    refusals = 0
    for step in range(120):
        one, other = rng.choice(people), rng.choice([*House, *people])
        gold = rng.randrange(15_000)
        try:
            match rng.randrange(4):
                case 0:
                    hold(f"hold:{step}", one, gold)
                case 1:
                    ledger.release(f"hold:{rng.randrange(step + 1)}")
                case _ if one != other:
                    ledger.post(PLAY, f"hand:{rng.randrange(80)}", {one: -gold, other: gold})
        except ledger.NotEnoughGoldError:
            refusals += 1
    assert refusals
    assert not Posting.objects.annotate(sum=Sum("entries__amount")).exclude(sum=0).exists()
    for wallet in Wallet.objects.all():
        assert wallet.balance == sum(entry.amount for entry in wallet.entries.all())
        assert wallet.held == sum(hold.amount for hold in Hold.objects.filter(wallet=wallet))


@pytest.mark.django_db(transaction=True)
def test_racing_postings_with_one_key_post_once():
    user = create_guest()

    def post(_):
        try:
            return ledger.post(PLAY, "hand:1", {user.pk: 100, House.BOTS: -100})
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(post, range(8))) == 1
    assert balance(user) == 20_100
