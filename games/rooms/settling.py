"""Closing a hand's books, exactly once."""

from collections import Counter

from django.db import transaction
from django.utils import timezone

from accounts.wallets import ledger
from accounts.wallets.daily import add_results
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


def _move_gold(play: Play) -> None:
    hand = play.terms
    gains = {p.user_id: p.gain for p in play.participants if p.user_id is not None}
    amounts: Counter[ledger.Account] = Counter()
    for player in play.participants:
        amounts[House.BOTS if player.user_id is None else player.user_id] += player.gain
    ledger.release(hand.reference)
    if ledger.post(Posting.Kind.PLAY, hand.reference, amounts):
        add_results(timezone.localdate(hand.dealt_at), gains)
