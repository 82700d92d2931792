from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import F
from django.dispatch import receiver
from django.utils.translation import gettext

from accounts.downloads import in_pages
from accounts.models import User
from accounts.privacy import deleting, exported
from accounts.wallets import ledger
from games.tables.models import Participant, Table


@exported
def hands(user: User) -> Iterable[Any]:
    """Settled hands only: the tiles and the seed of any other are secret."""
    played = Participant.objects.filter(user=user, hand__record__isnull=False)
    hand = {"dealt_at": F("hand__dealt_at"), "record": F("hand__record__data")}
    return in_pages(played.values("hand", "position", "stake", "points", "gain", **hand))


@receiver(deleting)
def refuse_while_seated(user: User, **_: Any) -> None:
    ledger.lock([user.pk])  # as everything that seats a player does
    if Table.objects.seating(user.pk):
        raise ValidationError(
            gettext("You still have a seat. Leave it, or finish or dissolve its match.")
        )


@exported
def chat(user: User) -> Iterable[Any]:
    return in_pages(user.chat_lines.values("table", "said_at", "phrase", "text"))


@receiver(deleting)
def forget_chat(user: User, **_: Any) -> None:
    user.chat_lines.all().delete()
