"""Who may play in which room."""

from collections.abc import Collection, Iterable, Mapping
from datetime import date, datetime
from typing import Literal, NamedTuple, TypeAlias

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from accounts import sql
from accounts.door.checks import kept_from_gold
from accounts.wallets.models import DailyResult, Policy, Wallet
from games.rooms.models import Room, Waiver

Bar: TypeAlias = Literal["too_poor", "too_rich", "capped"]


class Standing(NamedTuple):
    gold: int
    today: int
    daily_cap: int
    waived_room_id: int | None = None

    def bar_from(self, room: Room) -> Bar | None:
        """Both entry limits are inclusive."""
        if abs(self.today) >= self.daily_cap:
            return "capped"
        if self.gold < room.min_gold:
            return "too_poor"
        if (
            room.max_gold is not None
            and self.gold > room.max_gold
            and room.pk != self.waived_room_id
        ):
            return "too_rich"
        return None


def standings(user_ids: Collection[int], at: datetime | None = None) -> dict[int, Standing]:
    daily_cap = Policy.current().daily_cap
    found = _standings(user_ids, timezone.localdate(at), timezone.now() - Waiver.LASTS)
    return {
        user_id: Standing(gold, today or 0, daily_cap, waived_room_id)
        for user_id, gold, today, waived_room_id in found
    }


def standing_of(user_id: int | None) -> Standing:
    """A visitor with no account is judged as the new guest that they would become."""
    if user_id is not None:
        return standings([user_id])[user_id]
    policy = Policy.current()
    return Standing(policy.welcome_grant, 0, policy.daily_cap)


def barred(room: Room, people: Mapping[int, Standing]) -> set[int]:
    unfit = {user_id for user_id, standing in people.items() if standing.bar_from(room)}
    return unfit | kept_from_gold(people)


def barred_among(room: Room, user_ids: Collection[int]) -> set[int]:
    return barred(room, standings(user_ids)) if user_ids else set()


@sql.prepared
def _standings(
    user_ids: Collection[int], day: date, waived_since: datetime
) -> Iterable[tuple[int, int, int | None, int | None]]:
    today = DailyResult.objects.filter(wallet=OuterRef("pk"), day=day).values("net")
    waiver = Waiver.objects.filter(user=OuterRef("pk"), used_at__gt=waived_since).values("room")
    wallets = Wallet.objects.filter(pk__in=user_ids)
    return wallets.values_list("pk", "balance", Subquery(today), Subquery(waiver))
