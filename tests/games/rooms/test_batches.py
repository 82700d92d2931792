"""What the work between hands costs, and that doing it for many at once changes nothing."""

from collections import deque
from queue import SimpleQueue

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.history.models import Tally
from games.rooms import batches, dealing, matching, parties, settling, tasks
from games.rooms.parties import Group, Party
from games.tables import archive, services, snapshots
from games.tables.models import Hand, Seat, Table
from tests.games.deals import DEALT_WIN
from tests.games.history.audit.helpers import differences
from tests.games.rooms.friends.helpers import started
from tests.games.rooms.helpers import (
    ask_again,
    end_hand,
    gold_of,
    mark,
    player,
    queued,
    room,
    seated,
    table_of,
)

pytestmark = pytest.mark.django_db
LOCK = int(connection.features.has_select_for_update)
"""The statement that locks tables, where they can be locked."""


def statements(work, *arguments):
    with CaptureQueriesContext(connection) as captured:
        work(*arguments)
    return [query["sql"] for query in captured]


def cost(work, *arguments):
    return sum("SAVEPOINT" not in each for each in statements(work, *arguments))


def ended(count):
    """The people of that many full tables whose hands have just ended."""
    people = seated(room(), *[20_000] * 4 * count)
    for table in Table.objects.filter(is_open=True):
        end_hand(table)
    return people


@pytest.mark.parametrize("count", [1, 3])
def test_many_hands_take_no_more_statements_than_one(stack, monkeypatch, count):
    stack(**DEALT_WIN)
    monkeypatch.setattr(tasks, "is_quiet", lambda: False)
    people = ended(count)
    assert cost(settling.settle_all) == 25 + LOCK
    ask_again(*people)
    assert cost(matching.match, room().pk) == 35 + LOCK
    assert Hand.objects.filter(status=Hand.Status.PLAYING).count() == count


def test_tables_that_need_no_change_start_no_transaction():
    ask_again(*ended(2)[:3])
    settling.settle_all()
    assert {each.split()[0] for each in statements(tasks.sweep)} == {"SELECT"}


def test_a_gold_table_need_not_read_what_it_has_written_itself():
    first, *_ = ended(1)
    [before] = snapshots.take_over("holder", [table_of(first).pk])
    seat = mark(before.table.pk, first, "ready")
    mark(before.table.pk, first, "absent")
    assert snapshots.refresh([before])[0] is before
    noted = before.with_marks_of(seat).seats
    assert [each.user.pk for each in noted if each.is_ready] == [first]


@pytest.mark.parametrize("count", [1, 3])
def test_many_tables_are_read_in_no_more_statements_than_one(count):
    people = ended(count)
    marks = [services.Mark(table_of(user_id).pk, user_id, "ready") for user_id in people]
    table_ids = list({each.table_id for each in marks})
    assert cost(snapshots.take_over, "holder", table_ids) == 10 + LOCK
    before = snapshots.take_over("holder", table_ids)
    assert cost(services.mark, marks) == 3 + LOCK
    settling.settle_all()
    assert cost(snapshots.refresh, before) == 5


def test_a_bug_in_a_batch_voids_only_its_own_hand(monkeypatch):
    ended(3)
    broken, honest = Hand.objects.order_by("pk")[1], archive.fold

    def fold(records):
        honest(records)
        assert broken not in [play.terms for play in records]

    monkeypatch.setattr(archive, "fold", fold)
    with pytest.raises(ExceptionGroup):
        settling.settle_all()
    assert [hand.status for hand in Hand.objects.order_by("pk")] == ["settled", "void", "settled"]
    assert {gold_of(each.user_id) for each in broken.participants.all()} == {20_000}
    ask_again(*Seat.objects.values_list("user", flat=True))
    matching.match_all()
    assert differences() == []


def test_a_group_that_cannot_be_dealt_holds_up_no_other(monkeypatch):
    broken, *_ = people = queued(room(), *[20_000] * 16)
    honest = dealing.standings

    def standings(user_ids, at):
        assert broken not in user_ids
        return honest(user_ids, at)

    monkeypatch.setattr(dealing, "standings", standings)
    monkeypatch.setattr(batches, "BATCH", 3)
    matching.match_all()
    assert [user_id for user_id in people if not table_of(user_id)] == people[:4]


def test_two_hands_of_one_player_can_share_a_batch():
    friends, [user_id] = started(1, variant="hunan")
    end_hand(friends.table)
    services.close(friends.table)
    again, _ = started(1, variant="hunan")
    again.table.hand.participants.exclude(user=None).update(user=user_id)
    end_hand(again.table)
    settling.settle_all()
    assert Tally.objects.get(user=user_id).hands == 2


def test_a_busy_process_sends_no_messages_until_it_is_quiet_again(monkeypatch):
    sent, clock = [], iter([0] * 100 + [tasks.BUSY_SECONDS + 1])
    monkeypatch.setattr(tasks, "_latest_events", deque(maxlen=tasks.BUSY_EVENTS))
    monkeypatch.setattr(tasks, "monotonic", lambda: next(clock))
    monkeypatch.setattr(tasks.settle_hands, "delay", lambda: sent.append(event))
    for event in range(101):  # noqa: B007
        tasks.hand_ended()
    assert sent == [*range(tasks.BUSY_EVENTS - 1), 100]


def test_a_crowd_shares_one_message_that_is_sent_after_it_has_come(monkeypatch):
    sent = SimpleQueue()
    monkeypatch.setattr(tasks, "is_quiet", lambda: False)
    monkeypatch.setattr(tasks.match_room, "delay", sent.put)
    for _ in range(2):
        for _ in range(20):
            tasks.ticket_taken(-1)
        assert sent.empty()
        assert sent.get(timeout=10) == -1


@pytest.mark.parametrize(("size", "browsers"), [(3, ()), (1, ["one for all"])])
def test_packing_stays_linear_when_nobody_fits(monkeypatch, size, browsers):
    tries, honest, now = [], Group.welcomes, timezone.now()
    monkeypatch.setattr(Group, "welcomes", lambda *both: tries.append(1) or honest(*both))
    crowd = [
        Party(frozenset(range(4 * n, 4 * n + size)), now, browsers=frozenset(browsers))
        for n in range(200)
    ]
    assert len(parties.form_groups(crowd, now)) == 200
    assert len(tries) <= 200 * parties.MOST_TRIES


def test_arriving_and_asking_take_few_statements(client):
    client.force_login(User.objects.get(pk=player()))
    client.get("/play/")
    assert cost(client.post, "/play/") == 12 + 2 * LOCK
    assert cost(lambda: client.get("/play/", headers={"HX-Request": "true"})) == 5
    matching.match_all()
    assert cost(client.get, "/play/") == 5
