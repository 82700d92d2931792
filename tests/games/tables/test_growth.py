"""What one table costs SQLite on a busy site."""

import pytest
from django.db import connection
from django.utils import timezone

from games.rooms.batches import BATCH
from games.rooms.dealing import deal
from games.rooms.parties import Group, Party
from games.tables import journal, services, snapshots, vetting
from games.tables.models import Table
from games.tables.visitors import Visitor
from tests.games.rooms.helpers import queued, room, seated, table_of
from tests.work import counting

pytestmark = pytest.mark.django_db


def test_one_tables_work_does_not_grow_with_the_others_that_are_in_play():
    def steps_of_a_new_table():
        people = seated(room(), *[20_000] * 4)
        table = table_of(people[0])
        with counting(connection) as count:
            vetting.vet([vetting.Applicant(Visitor(table.pk, people[0], "en", ""), False)])
            [held] = snapshots.take_over("holder", [table.pk])
            # SQLite's plan may change with the length of a list.
            pages = [journal.Page(held.table, table.hand_id, 0, (), False)]
            pages += [pages[0]._replace(table=Table(pk=-n), hand_id=-n) for n in range(1, 30)]
            assert journal.commit(pages)[0] is None
            services.mark([services.Mark(table.pk, user_id, "absent") for user_id in people])
            services.touch(table.pk)
            snapshots.refresh([held])
        return count.steps

    alone = steps_of_a_new_table()
    seated(room(), *[20_000] * 80)
    assert steps_of_a_new_table() < alone * 1.1


def test_dealing_a_batch_does_not_read_the_rest_of_the_queue():
    def steps_of_a_batch():
        people = queued(room(), *[20_000] * 4 * BATCH)
        parties = [Party(frozenset([user_id]), timezone.now()) for user_id in people]
        groups = [Group(parties[start::BATCH]) for start in range(BATCH)]
        with counting(connection) as count:
            assert len(deal(room(), groups)) == BATCH
        return count.steps

    alone, waiting = steps_of_a_batch(), 200
    queued(room(), *[20_000] * waiting)
    assert steps_of_a_batch() < alone + waiting
