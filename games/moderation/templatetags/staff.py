from django import template
from django.urls import reverse
from django.utils.translation import gettext, pgettext_lazy

from accounts.wallets.models import Posting
from games.rooms.catalogue import GAMES
from games.rooms.models import GOLD
from games.tables.models import Hand, Participant, Seat, Table

register = template.Library()

_STATUSES = {
    Hand.Status.PLAYING: pgettext_lazy("hand", "In play"),
    Hand.Status.ENDED: pgettext_lazy("hand", "Awaiting settlement"),
    Hand.Status.SETTLED: pgettext_lazy("hand", "Settled"),
    Hand.Status.VOID: pgettext_lazy("hand", "Void"),
}


@register.filter
def hand_status(hand: Hand) -> str:
    return str(_STATUSES[Hand.Status(hand.status)])


@register.filter
def game_name(hand: Hand) -> str:
    return str(GAMES[hand.variant].name)


@register.filter
def place_of(table: Table) -> str:
    return str(table.gold.room if table.host == GOLD else table.friends)


@register.filter
def seat_name(seat: Seat | Participant) -> str:
    return str(seat.user or gettext("Bot"))


@register.filter
def hand_page(posting: Posting) -> str:
    subject, _, number = posting.reference.partition(":")
    return reverse("admin:moderation_dealthand_change", args=[number]) if subject == "hand" else ""
