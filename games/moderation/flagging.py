"""Raising flags on pairs of accounts. Nothing here punishes anybody."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import groupby
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import BrowserUse, User
from games.moderation import pairs
from games.moderation.models import Bookmark, Flag
from games.tables.models import Hand, Participant

QUIET_AFTER_REVIEW = timedelta(days=30)
MOST_BROWSER_MATES = 10
_TASK = "flags"


def players_due() -> list[int]:
    """Whoever has been dealt a gold hand since the last call, or is still in one."""
    start = Bookmark.objects.filter(task=_TASK).values_list("position", flat=True).first() or 0
    unsettled = Hand.objects.filter(status__in=Hand.UNSETTLED, multiplier__isnull=False)
    end = Hand.objects.order_by("pk").values_list("pk", flat=True).last() or 0
    end = min([end, *(pk - 1 for pk in unsettled.values_list("pk", flat=True))])
    played = Participant.objects.filter(hand__gt=start, hand__multiplier__isnull=False)
    due = list(played.exclude(user=None).order_by().values_list("user", flat=True).distinct())
    Bookmark(task=_TASK, position=end).save()
    return due


def examine(player: int) -> None:
    hands = _recent_hands(player)
    for other, evidence in pairs.beneficiaries(player, hands):
        _raise(Flag.Kind.FEEDING, player, other, evidence)
    for other, evidence in pairs.companions(player, hands):
        _raise(Flag.Kind.MEETINGS, min(player, other), max(player, other), evidence)
    for other, evidence in _browser_mates(player, hands):
        _raise(Flag.Kind.BROWSER, min(player, other), max(player, other), evidence)


def sharing_a_browser_with(player: int) -> Q:
    browsers = BrowserUse.objects.filter(user=player).values("browser")
    return Q(pk__in=BrowserUse.objects.filter(browser__in=browsers).values("user")) & ~Q(pk=player)


def _recent_hands(player: int) -> list[pairs.Results]:
    own = Participant.objects.filter(
        user=player, hand__status=Hand.Status.SETTLED, hand__multiplier__isnull=False
    )
    latest = list(own.order_by("-pk").values_list("hand", flat=True)[: pairs.HANDS_EXAMINED])
    seats = Participant.objects.filter(hand__in=latest).order_by("hand")
    rows = seats.values_list("hand", "hand__table", "user", "outcome", "gain")
    results = (pairs.Result(*row) for row in rows)
    return [list(hand) for _, hand in groupby(results, key=lambda result: result.hand)]


def _browser_mates(player: int, hands: list[pairs.Results]) -> Iterator[tuple[int, pairs.Evidence]]:
    """Only those who have played for gold too: a guest who looked round and logged in has not."""
    for_gold = Participant.objects.filter(user=OuterRef("pk"), hand__multiplier__isnull=False)
    mates = User.objects.filter(sharing_a_browser_with(player), Exists(for_gold)).order_by("-pk")
    for other in mates.values_list("pk", flat=True)[:MOST_BROWSER_MATES]:
        shared = [seats[0].hand for seats in hands if other in (seat.user for seat in seats)]
        yield other, {"shared": len(shared), "hands": shared[-pairs.HANDS_CITED :]}


def _raise(kind: Flag.Kind, first: int, second: int, evidence: pairs.Evidence) -> None:
    """An open flag gets the latest evidence. A reviewed pair is left alone for a while."""
    pair: dict[str, Any] = {"kind": kind, "first_id": first, "second_id": second}
    reviewed = Flag.objects.filter(**pair).exclude(status=Flag.Status.OPEN)
    if kind != Flag.Kind.BROWSER:  # which stays true for good
        reviewed = reviewed.filter(closed_at__gt=timezone.now() - QUIET_AFTER_REVIEW)
    if not reviewed.exists():
        latest = {"evidence": evidence}
        Flag.objects.update_or_create(**pair, status=Flag.Status.OPEN, defaults=latest)
