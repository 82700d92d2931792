"""Closing a hand's books, exactly once."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from django.db import transaction
from django.utils import timezone

from accounts import sql
from accounts.wallets import ledger
from accounts.wallets.models import House, Posting
from games.rooms.batches import in_batches
from games.tables import archive, breakdowns
from games.tables import services as tables
from games.tables.hosts import host_of
from games.tables.models import Hand
from games.tables.play import Play


def settle_all() -> None:
    """Every hand that has ended. One that a bug keeps from being settled is void."""
    in_batches(lambda batch: settle(*batch), _all_ended(), on_fault=breakdowns.settling_failed)


def settle(*hand_ids: int) -> None:
    """In one transaction, those that have ended and are not yet settled."""
    # Before the transaction, which keeps every table waiting.
    records = {play: archive.conclude(play) for play in archive.load_plays(_ended(hand_ids))}
    if not records:
        return
    with transaction.atomic():
        locked = tables.lock_all([play.terms.table_id for play in records])
        due = {table.hand_id: table for table in locked.values() if not table.is_idle}
        records = {play: record for play, record in records.items() if play.terms.pk in due}
        archive.fold(records)
        _move_gold([play for play in records if play.terms.multiplier is not None])
        tables.touch(*(play.terms.table_id for play in records))
    for play in records:
        table = due[play.terms.pk]
        host_of(table).seats_changed(table)


@transaction.atomic
def void(table_id: int) -> None:
    """Call off a gold table's unsettled hand. Nothing is paid, and fees come back."""
    table = tables.lock(table_id)
    if table.hand and not table.is_idle:
        hand = table.hand
        tables.void_hand(table)
        people = hand.participants.exclude(user=None).values_list("user", flat=True)
        refunds: dict[ledger.Account, int] = dict.fromkeys(people, hand.fee)
        refunds[House.FEES] = -sum(refunds.values())
        ledger.release(hand.reference)
        ledger.post(Posting.Kind.REFUND, hand.reference, refunds)


@transaction.atomic
def reverse(hand: Hand) -> bool:
    """Undo a settled gold hand, but for its fees. Returns False, doing nothing, the second time.

    The house covers what a winner no longer has. Gold that is only held has not been spent, so a
    winner who is in another hand raises `NotEnoughGoldError`.
    """
    assert hand.status == Hand.Status.SETTLED
    assert hand.multiplier is not None
    players = list(hand.participants.all())
    wallets = ledger.lock(player.user_id for player in players if player.user_id is not None)
    amounts: Counter[ledger.Account] = Counter()
    for player in players:
        if player.user_id is None:
            amounts[House.BOTS] -= player.gain
        else:
            amounts[player.user_id] = -min(player.gain, wallets[player.user_id].balance)
    amounts[House.GRANTS] = -amounts.total()
    day = timezone.localdate(hand.dealt_at)
    return ledger.post(Posting.Kind.REVERSAL, hand.reference, amounts, day=day)


def _move_gold(plays: Sequence[Play]) -> None:
    ledger.release(*(play.terms.reference for play in plays))
    ledger.post_all(Posting.Kind.PLAY, [_result(play) for play in plays])


def _result(play: Play) -> ledger.Transfer:
    amounts: Counter[ledger.Account] = Counter()
    for player in play.participants:
        amounts[House.BOTS if player.user_id is None else player.user_id] += player.gain
    return ledger.Transfer(play.terms.reference, amounts, timezone.localdate(play.terms.dealt_at))


@sql.prepared
def _all_ended() -> Iterable[int]:
    return Hand.objects.filter(status=Hand.Status.ENDED).values_list("pk", flat=True)


@sql.prepared
def _ended(hand_ids: Collection[int]) -> Iterable[Hand]:
    return Hand.objects.filter(pk__in=hand_ids, status=Hand.Status.ENDED).order_by("pk")
