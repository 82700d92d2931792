"""The only code that moves gold."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import TypeAlias

from django.db import transaction

from accounts.wallets.daily import add_results
from accounts.wallets.models import Entry, Hold, House, Posting, Wallet

Account: TypeAlias = int | House
"""A user's id, or one of the house's accounts."""


class UnbalancedError(ValueError):
    """The amounts of a posting do not sum to zero."""


class NotEnoughGoldError(Exception):
    """A debit or a hold is more than the wallet has free."""


def lock(user_ids: Iterable[int]) -> dict[int, Wallet]:
    """Wallets by owner, locked in one order everywhere so that transactions cannot deadlock."""
    wallets = Wallet.objects.select_for_update().filter(pk__in=user_ids).order_by("pk")
    return {wallet.pk: wallet for wallet in wallets}


@transaction.atomic
def post(
    kind: Posting.Kind, reference: str, amounts: Mapping[Account, int], day: date | None = None
) -> bool:
    """Add each amount to its account. Returns False, and does nothing, the second time.

    With a `day`, the players' amounts count towards their results of play for it.
    """
    if sum(amounts.values()):
        raise UnbalancedError(amounts)
    wallets = lock(account for account in amounts if isinstance(account, int))
    posting, is_new = Posting.objects.get_or_create(kind=kind, reference=reference)
    if not is_new:
        return False
    entries = []
    for account, amount in amounts.items():
        if not amount:
            continue
        if isinstance(account, House):
            entries.append(Entry(posting=posting, house=account, amount=amount))
        else:
            wallet = _change(wallets[account], balance=amount)
            entries.append(
                Entry(
                    posting=posting, wallet=wallet, amount=amount, balance=wallet.balance, day=day
                )
            )
    Entry.objects.bulk_create(entries)
    if day:
        add_results(day, {owner: amounts[owner] for owner in wallets})
    return True


@transaction.atomic
def hold(reference: str, amounts: Mapping[int, int]) -> None:
    Hold.objects.bulk_create(
        Hold(
            wallet=_change(wallet, held=amounts[owner]), reference=reference, amount=amounts[owner]
        )
        for owner, wallet in lock(amounts).items()
    )


@transaction.atomic
def release(reference: str) -> None:
    holds = Hold.objects.filter(reference=reference)
    amounts = dict(holds.select_for_update().values_list("wallet", "amount"))
    for owner, wallet in lock(amounts).items():
        _change(wallet, held=-amounts[owner])
    holds.delete()


def _change(wallet: Wallet, *, balance: int = 0, held: int = 0) -> Wallet:
    wallet.balance += balance
    wallet.held += held
    if wallet.available < 0:
        raise NotEnoughGoldError(wallet)
    wallet.save(update_fields=["balance", "held"])
    return wallet
