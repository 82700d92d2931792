"""Paging and filtering that cost the same on a table of any size."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.fields import tidy
from accounts.models import User
from games.moderation.models import Case


def number_in(text: str | None) -> int | None:
    """An id as people type it, such as #12."""
    digits = tidy(text).removeprefix("#")
    return int(digits) if digits.isdecimal() and len(digits) < 19 else None


class ShortPaginator(Paginator):  # type: ignore[type-arg]
    """Counts no further than anybody would page."""

    MOST = 2_000

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return int(rows.order_by().values("pk")[: self.MOST].count())


def of_player(lookup: str) -> type[admin.SimpleListFilter]:
    """For the links on a player's page. It shows only while it is in use."""

    class PlayerFilter(admin.SimpleListFilter):
        title = _("player")
        parameter_name = "player"

        def lookups(self, *_: Any) -> list[tuple[str, str]]:
            asked = self.value()
            player = User.objects.filter(pk=number_in(asked) or 0).first()
            return [(asked, str(player or asked))] if asked else []

        def queryset(self, request: Any, rows: QuerySet[Any]) -> QuerySet[Any]:
            return rows.filter(**{lookup: number_in(self.value()) or 0})

    return PlayerFilter


class StatusFilter(admin.SimpleListFilter):
    """Open cases, unless others are asked for."""

    title = _("status")
    parameter_name = "status"

    def lookups(self, *_args: Any) -> list[tuple[str, Any]]:
        return [*Case.Status.choices, ("all", _("All"))]

    def value(self) -> str:
        asked = super().value()
        return asked if asked and asked in dict(self.lookup_choices) else Case.Status.OPEN

    def choices(self, changelist: Any) -> Iterator[Any]:
        _no_filter, *choices = super().choices(changelist)
        return iter(choices)

    def queryset(self, request: Any, rows: QuerySet[Any]) -> QuerySet[Any]:
        return rows if self.value() == "all" else rows.filter(status=self.value())
