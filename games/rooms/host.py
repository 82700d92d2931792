"""What gold rooms tell their tables."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from accounts import sql
from accounts.wallets.titles import Ladder
from games.rooms import settling, tasks
from games.rooms.matching import ask_by
from games.rooms.models import GOLD, GoldTable, Room, Ticket
from games.tables import services as tables
from games.tables.frames.values import milliseconds
from games.tables.hosts import page_context
from games.tables.models import Seat, Table


class GoldHost:
    is_among_friends = False
    admits_tokens = False
    describes_seats = False

    def page(self, request: HttpRequest, table: Table) -> HttpResponse:
        if table != Table.objects.seating(request.user.pk):
            return redirect("play")
        room = _room_of(table)
        context = {
            **page_context(table),
            "title": str(room),
            "exit_url": room.get_absolute_url(),
            "onward_url": reverse("enter_room", args=[room.pk]),
            "rules_url": reverse("rules", args=[room.variant]),
            "again_url": reverse("enter_room", args=[room.pk]),
        }
        return render(request, "tables/table.html", context)

    def describe(self, tables: Sequence[Table]) -> dict[Table, dict[str, Any]]:
        titles = _titles_at(tables)
        steps = Counter(_one_for_each_step(titles))
        return {
            table: {
                "kind": GOLD,
                "floating": steps[table.pk] > 1,
                "titles": titles[table.pk],
                "deadline": (deadline := ask_by(table)) and milliseconds(deadline.timestamp()),
            }
            for table in tables
        }

    def onlookers(self, table: Table) -> set[int]:
        return set()

    def release(self, table: Table, user_id: int) -> bool:
        if table.is_idle:
            table.seats.filter(user=user_id).delete()
        return table.is_idle

    def seats_changed(self, table: Table) -> None:
        if not table.is_playing and tasks.is_quiet():
            tasks.match_room.delay(_room_of(table).pk)

    def call_off(self, table: Table) -> None:
        settling.void(table.pk)
        tables.close(table)

    def restarted(self) -> None:
        """Tickets keep their places, but are passed over until their holders are back."""
        away_since = timezone.now() - Ticket.AWAY_AFTER
        Ticket.objects.filter(seen_at__lt=away_since).update(seen_at=away_since)

    def hand_ended(self, hand_id: int) -> None:
        tasks.hand_ended()


def _room_of(table: Table) -> Room:
    [room] = _rooms_with(table.pk)
    return room


@sql.prepared
def _rooms_with(table_id: int) -> Iterable[Room]:
    return Room.objects.filter(tables=table_id)


@sql.prepared
def _one_for_each_step(table_ids: Collection[int]) -> Iterable[int]:
    with_steps = GoldTable.objects.filter(table__in=table_ids, room__steps__isnull=False)
    return with_steps.values_list("table", flat=True)


@sql.prepared
def _gold_at(table_ids: Collection[int]) -> Iterable[tuple[int, int, int]]:
    people = Seat.objects.filter(table__in=table_ids).exclude(user=None)
    return people.values_list("table", "position", "user__wallet__balance")


def _titles_at(at: Sequence[Table]) -> dict[int, list[dict[str, str] | None]]:
    ladder = Ladder()
    titles: dict[int, list[dict[str, str] | None]] = {each.pk: [None] * each.size for each in at}
    for table_id, position, gold in _gold_at(titles):
        if title := ladder.title_for(gold):
            titles[table_id][position] = {"zh-hans": title.chinese, "en": title.english}
    return titles
