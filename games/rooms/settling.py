"""Closing a hand's books, exactly once."""

from collections import Counter

from django.db import transaction
from django.utils import timezone

from accounts.wallets import ledger
from accounts.wallets.models import House, Posting
from games.tables import archive
from games.tables import services as tables
from games.tables.hosts import host_of
from games.tables.models import Hand
from games.tables.play import Play


def settle(hand_id: int) -> None:
    """Does nothing unless the hand has ended and is not yet settled."""
    ended = Hand.objects.filter(pk=hand_id, status=Hand.Status.ENDED)
    if (hand := ended.first()) is None:
        return
    play = archive.load_play(hand)  # before the transaction, which keeps every table waiting
    with transaction.atomic():
        table = tables.lock(hand.table_id)
        if not ended.exists():
            return
        archive.fold(play)
        if hand.multiplier is not None:
            _move_gold(play)
        tables.touch(table.pk)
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


def _move_gold(play: Play) -> None:
    hand = play.terms
    amounts: Counter[ledger.Account] = Counter()
    for player in play.participants:
        amounts[House.BOTS if player.user_id is None else player.user_id] += player.gain
    ledger.release(hand.reference)
    ledger.post(Posting.Kind.PLAY, hand.reference, amounts, day=timezone.localdate(hand.dealt_at))
