from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.translation import get_language

from accounts.models import User
from accounts.wallets.templatetags.wallets import gold
from games.rooms.models import Room
from games.tables.models import Table

register = template.Library()

# Chinese counts in ten thousands, and English in thousands.
_UNITS = {
    "zh-hans": {100_000_000: "亿", 10_000: "万", 1_000: "千"},
    "en": {1_000_000: "M", 1_000: "K"},
}
_EMBLEMS = {1: "1s", 2: "2p 2s", 3: "3m 3p 3s", 4: "8m 1p 1s 8s"}


@register.filter
def round_gold(amount: int) -> str:
    """Short where that loses nothing: 6万 for 60,000, but 60,500 in full."""
    for unit, name in _UNITS[get_language() or "en"].items():
        if amount >= unit:
            return gold(amount) if amount % unit else f"{amount // unit}{name}"
    return gold(amount)


@register.filter
def emblem(room: Room) -> list[str]:
    return _EMBLEMS[room.tier].split()


@register.simple_tag
def tile(name: str) -> str:
    sprite = static("art/tiles.svg")
    return format_html('<svg class="tile"><use href="{}#{}"/></svg>', sprite, name)


@register.inclusion_tag("rooms/way_back.html")
def way_back(user: User | AnonymousUser) -> dict[str, Any]:
    return {"table": Table.objects.seating(user.pk)}
