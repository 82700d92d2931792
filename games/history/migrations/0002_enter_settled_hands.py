"""Hands that were settled before there were histories."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db import migrations
from django.db.models import Count, F, OuterRef, Q, Subquery, Sum
from django.utils import timezone

TIERS = {1: "novice", 2: "beginner", 3: "intermediate", 4: "advanced"}
WON = Q(outcome__in=["win", "self_draw"])


def enter_hands(apps: Any, _editor: Any) -> None:
    played = apps.get_model("history", "Played")
    seats = (
        apps.get_model("tables", "Participant")
        .objects.filter(hand__status="settled", user__isnull=False)
        .filter(user__deleted_at=None)
        .annotate(
            table=F("hand__table"),
            dealt_at=F("hand__dealt_at"),
            variant=F("hand__variant"),
            tier=F("hand__table__gold__room__tier"),
            match_length=F("hand__table__friends__hands"),
        )
        .order_by("user", "pk")
    )
    for _user, own in groupby(seats.iterator(), attrgetter("user_id")):
        played.objects.bulk_create(played(**fields) for fields in _entries(own))


def _entries(seats: Iterator[Any]) -> Iterator[dict[str, Any]]:
    tables = set()
    for seat in seats:
        copied = ("user_id", "hand_id", "variant", "outcome", "points", "gain")
        yield {name: getattr(seat, name) for name in copied} | {
            "day": timezone.localdate(seat.dealt_at),
            "room": TIERS.get(seat.tier, "friends" if seat.match_length else "practice"),
            "opens_match": bool(seat.match_length) and seat.table not in tables,
        }
        tables.add(seat.table)


def add_up(apps: Any, _editor: Any) -> None:
    played, tally = (apps.get_model("history", name) for name in ("Played", "Tally"))
    kind = ("user_id", "variant", "room")
    totals = (
        played.objects.values(*kind)
        .annotate(
            hands=Count("pk"),
            wins=Count("pk", filter=WON),
            self_draws=Count("pk", filter=Q(outcome="self_draw")),
            deal_ins=Count("pk", filter=Q(outcome="deal_in")),
            points=Sum("points"),
            gain=Sum("gain"),
        )
        .order_by(*kind)
    )
    for _user, own in groupby(totals.iterator(), lambda row: row["user_id"]):
        tally.objects.bulk_create(tally(**row) for row in own)
    wins = played.objects.filter(WON, **{name: OuterRef(name) for name in kind})
    best = wins.order_by("-points", "-hand_id")[:1]
    tally.objects.filter(wins__gt=0).update(
        best_points=Subquery(best.values("points")), best_hand=Subquery(best.values("hand"))
    )


class Migration(migrations.Migration):
    dependencies = [
        ("history", "0001_initial"),
        ("rooms", "0001_initial"),
        ("friends", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(enter_hands, migrations.RunPython.noop),
        migrations.RunPython(add_up, migrations.RunPython.noop),
    ]
