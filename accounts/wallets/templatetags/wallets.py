from typing import Any

from django import template
from django.urls import reverse

from accounts.wallets.grants import CheckIn, Relief
from accounts.wallets.models import Posting, Wallet
from accounts.wallets.titles import title_for

register = template.Library()
register.filter(title_for)

DAYS_SHOWN = 7


@register.filter
def gold(amount: int) -> str:
    """In threes, as at the table: Django's Chinese locale would group by four."""
    return f"{amount:,}"


@register.filter
def signed(amount: int) -> str:
    return f"{amount:+,}".replace("-", "−") if amount else "0"


@register.filter
def hand_url(posting: Posting) -> str:
    return reverse("hand", args=[posting.hand_id]) if posting.hand_id else ""


@register.inclusion_tag("wallets/check_in.html", takes_context=True)
def check_in_panel(context: template.RequestContext) -> dict[str, Any]:
    offer = CheckIn.of(_wallet(context) or Wallet())
    last = max(offer.days_in_a_row, DAYS_SHOWN)
    return {
        "offer": offer,
        "days_done": offer.days_in_a_row - (not offer.is_claimed),
        "days": range(last - DAYS_SHOWN + 1, last + 1),
    }


@register.inclusion_tag("wallets/relief.html", takes_context=True)
def relief_offer(context: template.RequestContext) -> dict[str, Any]:
    wallet = _wallet(context)
    return {"offer": wallet and Relief.of(wallet)}


def _wallet(context: template.RequestContext) -> Wallet | None:
    return Wallet.objects.filter(pk=context.request.user.pk).first()
