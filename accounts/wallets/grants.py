"""Gold that the house gives away."""

from typing import Any

from django.db import transaction

from accounts.models import User
from accounts.wallets import ledger
from accounts.wallets.models import House, Policy, Posting, Wallet


def open_wallet(instance: User, *, created: bool, raw: bool, **_: Any) -> None:
    """Receives `post_save`, so that an account has its wallet however it was made."""
    if created and not raw:
        gold = Policy.current().welcome_grant
        with transaction.atomic():
            Wallet.objects.create(owner_id=instance.pk)
            amounts: dict[ledger.Account, int] = {instance.pk: gold, House.GRANTS: -gold}
            ledger.post(Posting.Kind.WELCOME, f"user:{instance.pk}", amounts)
