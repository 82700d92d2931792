"""Holding a table, and time in which no server ran."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games.rooms import matching
from games.rooms.friends import votes
from games.rooms.friends.models import FriendRoom
from games.rooms.models import Room, Ticket
from games.tables import journal, snapshots
from games.tables.leases import Tenure
from games.tables.models import JournalEntry, Lease, Seat, Table
from games.tables.play import Move
from tests.games.rooms.friends.helpers import fresh, started, sweep
from tests.games.rooms.helpers import finish_hand, let_pass, queued, room, seated, table_of

pytestmark = pytest.mark.django_db
AN_HOUR = timedelta(hours=1)


def begun():
    tenure = Tenure()
    tenure.begin()
    return tenure


def is_fenced(results):
    [result] = results
    return isinstance(result, journal.FencedError)


def test_a_table_changes_hands_only_when_the_lease_ends_and_then_bars_its_last_holder(settings):
    settings.REDIS_URL = "redis://shared"
    table, first, second = table_of(seated(room(), 20_000)[0]), begun(), begun()
    held, unknown = snapshots.take_over(first.holder, [table.pk, table.pk + 1])
    assert isinstance(unknown, snapshots.ClosedError)
    assert is_fenced(snapshots.take_over(second.holder, [table.pk]))

    Lease.objects.filter(pk=first.holder).update(ends_at=timezone.now() - AN_HOUR)
    assert not is_fenced(snapshots.take_over(second.holder, [table.pk]))
    page = journal.Page(held.table, table.hand_id, 0, [Move(0, "auto on")], ends_hand=False)
    assert (first.extend(), first.is_running, second.extend()) == (False, False, True)
    assert is_fenced(journal.commit([page]))
    assert not JournalEntry.objects.exists()
    assert is_fenced(snapshots.refresh([held]))


def test_an_hour_without_a_server_costs_no_ticket_seat_or_match():
    [sitter] = seated(room(), 20_000)
    finish_hand(table_of(sitter))
    advanced = room(Room.Tier.ADVANCED)
    queued(advanced, 400_000)
    friends, people = started()
    votes.propose(friends.pk, people[0])
    begun()
    let_pass(AN_HOUR.total_seconds())
    Lease.objects.update(ends_at=F("ends_at") - AN_HOUR)
    Ticket.objects.update(seen_at=F("seen_at") - AN_HOUR)
    FriendRoom.objects.update(vote_opened_at=F("vote_opened_at") - AN_HOUR)
    Table.objects.update(resumed_at=None)

    for come_back in lambda: None, begun:  # a worker may run before any server does
        come_back()
        sweep()
        for each in room(), advanced:
            matching.match(each.pk)
        assert Seat.objects.filter(user=sitter).exists()
        assert (Ticket.objects.count(), Ticket.objects.attended().count()) == (1, 0)
        assert fresh(friends).ending == ""
