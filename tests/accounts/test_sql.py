from datetime import timedelta

import pytest
from django.forms.models import model_to_dict
from django.utils import timezone

from accounts import sql
from accounts.wallets.models import Posting, Title
from games.tables.models import Hand, Table

pytestmark = pytest.mark.django_db
AWKWARD = "%s %% ? '); --"


def tables_dealt_by(ids, at):
    undealt_or_old = Table.objects.exclude(hand__dealt_at__gt=at)
    return undealt_or_old.filter(pk__in=ids).select_related("hand").order_by("pk")


def contents(tables):
    return [(model_to_dict(table), table.hand and model_to_dict(table.hand)) for table in tables]


def test_a_prepared_read_gives_what_the_orm_gives_in_one_query(django_assert_num_queries):
    tables = [Table(host=AWKWARD, size=4) for _ in range(3)]
    sql.insert(tables)
    hands = [Hand(table=table, options={"chow": AWKWARD}, dealer=1) for table in tables[:2]]
    sql.insert(hands)
    for hand in hands:
        hand.table.hand = hand
    sql.update(tables[:2], "hand")
    fetch, ids = sql.prepared(tables_dealt_by), [table.pk for table in tables]
    now = timezone.localtime()
    for arguments, count in [
        ((ids, now), 3),
        ((set(ids[1:]), now), 2),
        ((ids, now - timedelta(minutes=1)), 1),
        (([], now), 0),
    ]:
        with django_assert_num_queries(1):
            found = contents(fetch(*arguments))
        assert (found, len(found)) == (contents(tables_dealt_by(*arguments)), count)
    assert contents(fetch(ids, now)) == contents(tables)


def test_a_prepared_instance_saves_as_any_other():
    first, *_ = sql.prepared(lambda: Title.objects.only("english"))()
    first.english = "Rookie"
    first.save()
    assert (Title.objects.first().english, first.chinese) == ("Rookie", "初来乍到")


def test_a_time_cannot_be_built_into_a_prepared_read():
    with pytest.raises(AssertionError, match="time"):
        sql.prepared(lambda: Posting.objects.filter(posted_at__lt=timezone.now()))()
