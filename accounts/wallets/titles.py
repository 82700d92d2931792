"""The title that goes with an amount of gold."""

from collections.abc import Iterable
from typing import Any

from django.db import connection

from accounts import sql
from accounts.wallets.models import Title

_DEFAULTS = (
    (0, "初来乍到", "Newcomer"),
    (10_000, "麻将学徒", "Learner"),
    (30_000, "渐入佳境", "Improver"),
    (60_000, "牌桌常客", "Regular"),
    (100_000, "小有名气", "Notable"),
    (200_000, "街坊高手", "Local Ace"),
    (400_000, "扎鸟能手", "Expert"),
    (1_000_000, "名震一方", "Champion"),
    (2_000_000, "三湘名宿", "Veteran"),
    (5_000_000, "雀坛宗师", "Master"),
    (20_000_000, "一代雀圣", "Sage"),
    (100_000_000, "潇湘雀神", "Legend"),
)


class Ladder:
    """Every title, read in one query, for looking up any number of players."""

    def __init__(self) -> None:
        self.titles = _titles()

    def title_for(self, gold: int) -> Title | None:
        """None only below the lowest step."""
        return next((title for title in reversed(self.titles) if title.from_gold <= gold), None)

    def next_after(self, gold: int) -> Title | None:
        return next((title for title in self.titles if title.from_gold > gold), None)


@sql.prepared
def _titles() -> Iterable[Title]:
    return Title.objects.all()


def title_for(gold: int) -> Title | None:
    """For one player. Several share a `Ladder`."""
    return Ladder().title_for(gold)


def create_default_titles(**_: Any) -> None:
    """Receives `post_migrate`. A site that has titles keeps them as they are."""
    is_migrated = Title._meta.db_table in connection.introspection.table_names()
    if is_migrated and not Title.objects.exists():
        Title.objects.bulk_create(
            Title(from_gold=gold, chinese=chinese, english=english)
            for gold, chinese, english in _DEFAULTS
        )
