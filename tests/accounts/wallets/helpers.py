from uuid import uuid4

from django.utils import timezone

from accounts.services import create_guest
from accounts.wallets import grants, ledger
from accounts.wallets.models import Hold, House, Posting, Wallet


def balance(user):
    return Wallet.objects.get(pk=user.pk).balance


def set_balance(user, gold):
    if change := gold - balance(user):
        grants.adjust(user, change, uuid4())
    return user


def player_with(gold):
    return set_balance(create_guest(), gold)


def win(user, gold, hand=None):
    """Today, from bots."""
    amounts = {user.pk: gold, House.BOTS: -gold}
    reference = f"hand:{hand or Posting.objects.count()}"
    assert ledger.post(Posting.Kind.PLAY, reference, amounts, day=timezone.localdate())


def hold(reference, user_id, gold):
    ledger.hold_all([Hold(wallet_id=user_id, reference=reference, amount=gold)])
