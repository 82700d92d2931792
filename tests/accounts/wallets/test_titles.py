import pytest
from django.utils import translation

from accounts.wallets.models import Title
from accounts.wallets.titles import Ladder, create_default_titles, title_for

pytestmark = pytest.mark.django_db


def test_a_title_starts_exactly_at_its_gold():
    assert [str(title_for(gold)) for gold in (0, 59_999, 60_000, 10**12)] == [
        "初来乍到",
        "渐入佳境",
        "牌桌常客",
        "潇湘雀神",
    ]
    with translation.override("en"):
        assert str(title_for(60_000)) == "Regular"


def test_a_ladder_serves_any_number_of_players_from_one_query(django_assert_num_queries):
    with django_assert_num_queries(1):
        ladder = Ladder()
        assert ladder.next_after(59_999) == ladder.title_for(60_000) != ladder.next_after(60_000)
        assert ladder.next_after(100_000_000) is None


def test_what_staff_change_applies_at_once_and_outlives_a_migration():
    Title.objects.filter(from_gold=0).delete()
    create_default_titles()
    assert title_for(9_999) is None
