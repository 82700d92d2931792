"""The only code that moves gold."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple, TypeAlias

from django.db import transaction
from django.utils import timezone

from accounts import sql
from accounts.wallets.daily import add_results
from accounts.wallets.models import Entry, Hold, House, Posting, Wallet

Account: TypeAlias = int | House
"""A user's id, or one of the house's accounts."""


class UnbalancedError(ValueError):
    """The amounts of a posting do not sum to zero."""


class NotEnoughGoldError(Exception):
    """A debit or a hold is more than the wallet has free."""


class Transfer(NamedTuple):
    reference: str
    amounts: Mapping[Account, int]
    day: date | None = None
    """With one, the players' amounts count towards their results of play for it."""

    @property
    def players(self) -> list[int]:
        return [account for account in self.amounts if isinstance(account, int)]


def lock(user_ids: Iterable[int]) -> dict[int, Wallet]:
    """Wallets by owner, locked in one order everywhere so that transactions cannot deadlock."""
    return {wallet.pk: wallet for wallet in _lock(set(user_ids))}


def post(
    kind: Posting.Kind, reference: str, amounts: Mapping[Account, int], day: date | None = None
) -> bool:
    """Add each amount to its account. Returns False, and does nothing, the second time."""
    return bool(post_all(kind, [Transfer(reference, amounts, day)]))


@transaction.atomic
def post_all(kind: Posting.Kind, transfers: Sequence[Transfer]) -> list[Transfer]:
    """Make a posting of each transfer that has none yet, and return those."""
    for transfer in transfers:
        if sum(transfer.amounts.values()):
            raise UnbalancedError(transfer.amounts)
    wallets = lock(owner for transfer in transfers for owner in transfer.players)
    posted = _posted(kind, [transfer.reference for transfer in transfers])
    transfers = [transfer for transfer in transfers if transfer.reference not in posted]
    now = timezone.now()
    postings = [Posting(kind=kind, reference=each.reference, posted_at=now) for each in transfers]
    sql.insert(postings)
    entries = []
    results: Counter[tuple[int, date]] = Counter()
    for posting, transfer in zip(postings, transfers, strict=True):
        entries += _enter(posting, transfer, wallets)
        if transfer.day:
            for owner in transfer.players:
                results[owner, transfer.day] += transfer.amounts[owner]
    sql.insert(entries)
    sql.update(list(wallets.values()), "balance")
    add_results(results)
    return transfers


@transaction.atomic
def hold_all(holds: Sequence[Hold]) -> None:
    _change_held([(each.wallet_id, each.amount) for each in holds])
    sql.insert(holds)


@transaction.atomic
def release(*references: str) -> None:
    holds = sql.run(_RELEASE, references)
    _change_held([(owner, -amount) for owner, amount in holds])


_RELEASE = "DELETE FROM wallets_hold WHERE reference IN (%s) RETURNING wallet_id, amount"


@sql.prepared
def _lock(user_ids: Collection[int]) -> Iterable[Wallet]:
    return Wallet.objects.select_for_update().filter(pk__in=user_ids).order_by("pk")


@sql.prepared
def _posted(kind: Posting.Kind, references: Collection[str]) -> Iterable[str]:
    postings = Posting.objects.filter(kind=kind, reference__in=references)
    return postings.values_list("reference", flat=True)


def _enter(posting: Posting, transfer: Transfer, wallets: Mapping[int, Wallet]) -> list[Entry]:
    entries = []
    for account, amount in transfer.amounts.items():
        if not amount:
            continue
        entry = Entry(posting_id=posting.pk, amount=amount)
        if isinstance(account, House):
            entry.house = account
        else:
            _change(wallet := wallets[account], balance=amount)
            entry.wallet_id, entry.balance, entry.day = account, wallet.balance, transfer.day
        entries.append(entry)
    return entries


def _change_held(changes: Sequence[tuple[int, int]]) -> None:
    wallets = lock(owner for owner, _amount in changes)
    for owner, amount in changes:
        _change(wallets[owner], held=amount)
    sql.update(list(wallets.values()), "held")


def _change(wallet: Wallet, *, balance: int = 0, held: int = 0) -> None:
    wallet.balance += balance
    wallet.held += held
    if wallet.available < 0:
        raise NotEnoughGoldError(wallet)
