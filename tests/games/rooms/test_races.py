"""Real threads, each with its own connection. `make test-postgres` runs them on PostgreSQL."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from threading import Barrier
from uuid import uuid4

import pytest
from django.db import connection, connections, transaction
from django.test import Client

from accounts.models import User
from accounts.wallets import grants, ledger
from accounts.wallets.models import Entry, Hold, House, Policy, Posting
from games.rooms import dealing, matching, queue, settling
from games.rooms.models import Room, Ticket
from games.rooms.parties import Group, Party
from games.tables import services
from games.tables.models import Hand, Participant, Seat
from tests.clients import eventually
from tests.games.deals import DEALT_WIN
from tests.games.history.audit.helpers import differences
from tests.games.rooms.helpers import (
    ask_again,
    end_hand,
    gold_of,
    mark,
    player,
    room,
    seated,
    table_of,
)

pytestmark = pytest.mark.django_db(transaction=True)
ROUNDS = 8


def race(*runners):
    """Start them all at once. Whatever one raises, a deadlock included, fails the test."""
    start = Barrier(len(runners))

    def run(runner):
        try:
            connection.ensure_connection()
            start.wait()
            return runner()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(runners)) as threads:
        return list(threads.map(run, runners))


def tab(user_id):
    client = Client()
    client.force_login(User.objects.get(pk=user_id))
    return client


def test_a_grant_is_claimed_only_as_often_as_it_is_due():
    Policy.objects.create(id=1, check_in_grant=1, relief_grant=10)
    user_id, key = player(0), uuid4()
    tabs = [tab(user_id) for _ in range(6)]
    race(*(partial(each.post, "/wallet/check-in/") for each in tabs))
    race(*(partial(each.post, "/wallet/relief/claim/") for each in tabs))
    assert sum(race(*[partial(grants.adjust, User.objects.get(), 100, key)] * 6)) == 1
    assert gold_of(user_id) == 1 + 3 * 10 + 100


def test_relief_is_not_claimed_again_by_a_player_whom_it_has_lifted():
    user_id = player(999)
    assert sum(race(*[partial(grants.claim_relief, user_id)] * 6)) == 3_000


def test_two_tabs_and_many_matchers_seat_and_charge_a_player_once():
    Room.objects.update(bot_wait_seconds=0)
    people, rooms = [player() for _ in range(4)], [room(), room(variant="hunan")]

    def enter(client, where):
        for _ in range(2):
            client.post(f"/rooms/{where.pk}/")
            matching.match(where.pk)

    race(*(partial(enter, tab(user_id), where) for user_id in people for where in rooms))
    for where in rooms:
        matching.match(where.pk)
    assert sorted(Participant.objects.exclude(user=None).values_list("user", flat=True)) == people
    assert [gold_of(user_id) for user_id in people] == [19_940] * 4
    assert not Ticket.objects.exists()


def test_a_hand_is_settled_once_and_in_full_whatever_happens_to_the_losers_wallet(stack):
    stack(**DEALT_WIN)
    winner, loser = seated(room(Room.Tier.NOVICE), 20_000, 1_000)
    table, user = table_of(winner), User.objects.get(pk=loser)
    Hand.objects.update(multiplier=10_000)  # so that the whole stake is lost

    def take(gold):
        with suppress(ledger.NotEnoughGoldError):
            return gold * grants.adjust(user, -gold, uuid4())
        return 0

    assert take(1) == 0
    end_hand(table_of(winner))
    results = race(
        partial(take, 2_000),
        partial(take, 980),
        partial(grants.check_in, loser),
        partial(User.objects.filter(pk=loser).update, is_active=False),
        *[partial(settling.settle, table.hand.pk)] * 4,
    )
    assert Participant.objects.get(user=loser).gain == -980
    assert gold_of(loser) == 2_000 - results[0] - results[1]
    assert gold_of(winner) == 19_980 + Participant.objects.get(user=winner).gain
    assert not Hold.objects.exists()


def test_a_hand_is_voided_once():
    [user_id] = seated(room(), 20_000)
    race(*[partial(settling.void, table_of(user_id).pk)] * 4)
    assert gold_of(user_id) == 20_000


def test_a_slow_matcher_deals_no_hand_on_top_of_one_that_is_not_settled():
    [user_id] = seated(room(), 20_000)
    table = table_of(user_id)
    end_hand(table)
    ask_again(user_id)
    formed_earlier = Group([Party(frozenset([user_id]), table.hand.dealt_at, table_id=table.pk)])
    assert dealing.deal(room(), [formed_earlier]) == []


@pytest.mark.postgres
def test_whoever_waited_for_a_tables_lock_sees_its_hand_as_it_is_now():
    table = table_of(seated(room(), 20_000)[0])

    def void():
        with closing(connections["default"]):
            settling.void(table.pk)

    def somebody_waits():
        with connection.cursor() as cursor:
            return cursor.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount

    with ThreadPoolExecutor() as threads, transaction.atomic():
        end_hand(table)
        settling.settle(table.hand.pk)
        voiding = threads.submit(void)
        eventually(somebody_waits)
    voiding.result()
    assert Hand.objects.get().status == Hand.Status.SETTLED


def act_as_players(people, rooms, seed):
    rng = random.Random(seed)
    for _ in range(2 * ROUNDS):
        user_id = rng.choice(people)
        table, choice = table_of(user_id), rng.randrange(5)
        if choice == 0:
            grants.adjust(User.objects.get(pk=user_id), 100, uuid4())
        elif choice < 3:
            with suppress(services.AlreadySeatedError, queue.BarredError):
                queue.join(user_id, rng.choice(rooms))
        elif table:
            mark(table.pk, user_id, "present")
            mark(table.pk, user_id, "ready")
        else:
            queue.cancel(user_id)


def act_as_worker(rooms):
    for _ in range(ROUNDS):
        for hand in Hand.objects.filter(status=Hand.Status.ENDED):
            settling.settle(hand.pk)
        for where in rooms:
            matching.match(where.pk)


def act_as_tables_and_auditor():
    for number in range(ROUNDS):
        for hand in Hand.objects.filter(status=Hand.Status.PLAYING)[:1]:
            end_hand(hand.table) if number % 3 else settling.void(hand.table_id)
        assert differences() == []


def test_a_crowd_doing_everything_at_once_neither_deadlocks_nor_upsets_an_audit():
    Room.objects.update(bot_wait_seconds=0)
    rooms = [room(), room(Room.Tier.NOVICE)]
    people = [user_id for where in rooms for user_id in seated(where, *[20_000] * 3)]
    race(
        act_as_tables_and_auditor,
        *[partial(act_as_worker, rooms)] * 2,
        *(partial(act_as_players, people, rooms, seed) for seed in range(3)),
    )
    assert differences() == []
    in_play = Participant.objects.filter(hand__status__in=Hand.UNSETTLED).exclude(user=None)
    assert in_play.count() == in_play.values("user").distinct().count()
    assert not Seat.objects.filter(user__ticket__isnull=False).exists()


@pytest.mark.postgres
def test_a_settlement_does_not_wait_for_another_with_the_same_house_accounts(stack):
    stack(**DEALT_WIN)
    first, second = (table_of(seated(room(), 20_000)[0]) for _ in range(2))
    end_hand(first)
    end_hand(second)

    def settle_and_deal_without_waiting():
        with transaction.atomic():
            connection.cursor().execute("SET LOCAL lock_timeout = 1")
            settling.settle(second.hand.pk)
            seated(room(variant="hunan"), 20_000)

    with transaction.atomic():
        settling.settle(first.hand.pk)
        ledger.post(Posting.Kind.ADJUSTMENT, "open", {House.FEES: 1, House.GRANTS: -1})
        race(settle_and_deal_without_waiting)
    assert Entry.objects.filter(house=House.BOTS).count() == 2
