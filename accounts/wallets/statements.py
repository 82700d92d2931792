"""A wallet's entries, newest first, a page at a time."""

from typing import NamedTuple

from django.db.models import QuerySet

from accounts.wallets.models import Entry

PAGE_SIZE = 20


class Page(NamedTuple):
    entries: list[Entry]
    older_than: int | None
    """The cursor of the next page, if there is one."""


def entries_of(user_id: int) -> QuerySet[Entry]:
    return Entry.objects.filter(wallet=user_id).select_related("posting").order_by("-pk")


def page(user_id: int, older_than: int | None = None) -> Page:
    entries = entries_of(user_id)
    if older_than is not None:
        entries = entries.filter(pk__lt=older_than)
    found = list(entries[: PAGE_SIZE + 1])
    shown = found[:PAGE_SIZE]
    return Page(shown, shown[-1].pk if len(found) > PAGE_SIZE else None)
