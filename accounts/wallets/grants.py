"""Gold that the house gives away, or that staff take back."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.wallets import ledger
from accounts.wallets.models import House, Policy, Posting, Wallet

LARGEST_ADJUSTMENT = 10**12
"""Far below what a balance can hold, so that no winnings can overflow one."""


@dataclass(frozen=True)
class CheckIn:
    """Where a player stands with today's check-in."""

    day: date
    days_in_a_row: int
    """Counting today."""
    is_claimed: bool
    gold: int
    gold_tomorrow: int

    @classmethod
    def of(cls, wallet: Wallet) -> "CheckIn":
        today, last = timezone.localdate(), wallet.checked_in_on or date.min
        if last >= today:
            days = wallet.streak
        else:
            days = wallet.streak + 1 if last == today - timedelta(days=1) else 1
        gold_for = Policy.current().check_in_gold
        return cls(today, days, last >= today, gold_for(days), gold_for(days + 1))


@dataclass(frozen=True)
class Relief:
    """Where a player who is under the threshold stands with relief."""

    gold: int
    claims_left: list[str]
    """Today's references that have not been posted."""
    is_at_table: bool

    @classmethod
    def of(cls, wallet: Wallet) -> "Relief | None":
        policy = Policy.current()
        if wallet.balance >= policy.relief_under or not policy.reliefs_a_day:
            return None
        today = timezone.localdate()
        claims = [_reference(wallet.pk, today, n) for n in range(1, policy.reliefs_a_day + 1)]
        posted = Posting.objects.filter(kind=Posting.Kind.RELIEF, reference__in=claims)
        used = set(posted.values_list("reference", flat=True))
        left = [claim for claim in claims if claim not in used]
        return cls(policy.relief_grant, left, wallet.holds.exists())


def open_wallet(instance: User, *, created: bool, raw: bool, **_: Any) -> None:
    """Receives `post_save`, so that an account has its wallet however it was made."""
    if created and not raw:
        gold = Policy.current().welcome_grant
        with transaction.atomic():
            Wallet.objects.create(owner_id=instance.pk)
            _grant(Posting.Kind.WELCOME, _reference(instance.pk), instance.pk, gold)


@transaction.atomic
def check_in(user_id: int) -> int:
    """Returns the gold granted: none, the second time in a day."""
    wallet = ledger.lock([user_id])[user_id]
    offer = CheckIn.of(wallet)
    if offer.is_claimed:
        return 0
    wallet.checked_in_on, wallet.streak = offer.day, offer.days_in_a_row
    wallet.save(update_fields=["checked_in_on", "streak"])
    return _grant(Posting.Kind.CHECK_IN, _reference(user_id, offer.day), user_id, offer.gold)


@transaction.atomic
def claim_relief(user_id: int) -> int:
    """Returns the gold granted: none, unless relief is due."""
    offer = Relief.of(ledger.lock([user_id])[user_id])
    if offer is None or offer.is_at_table or not offer.claims_left:
        return 0
    return _grant(Posting.Kind.RELIEF, offer.claims_left[0], user_id, offer.gold)


def adjust(user: User, amount: int, key: UUID) -> bool:
    """Give or take gold for staff. Returns False, and does nothing, when `key` comes again.

    Taking more than is free of holds raises `NotEnoughGoldError`.
    """
    if not 0 < abs(amount) <= LARGEST_ADJUSTMENT:
        message = f"an adjustment is from 1 to {LARGEST_ADJUSTMENT} either way, not {amount}"
        raise ValueError(message)
    return bool(_grant(Posting.Kind.ADJUSTMENT, _reference(user.pk, key), user.pk, amount))


def _grant(kind: Posting.Kind, reference: str, user_id: int, gold: int) -> int:
    return gold if ledger.post(kind, reference, {user_id: gold, House.GRANTS: -gold}) else 0


def _reference(user_id: int, *parts: object) -> str:
    return ":".join(map(str, ("user", user_id, *parts)))
