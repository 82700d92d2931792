from typing import Any

from django import template
from django.db.models import Exists, OuterRef
from django.templatetags.static import static
from django.utils.html import format_html

from accounts.models import User
from games.history.access import Visit
from games.history.coaching import wording
from games.history.models import Played
from games.history.replays import name_of
from games.mahjong.tiles import NAMES
from games.rooms import words
from games.rooms.catalogue import GAMES
from games.tables.models import Table

register = template.Library()
register.filter("player_name", name_of)
register.filter(wording.doing)
register.filter(wording.nearness)


@register.simple_tag
def hand_link(visit: Visit, page: str, **query: int) -> str:
    return visit.url(page, **query)


@register.simple_tag
def named_tile(name: str) -> str:
    """A tile that a screen reader can read."""
    return format_html(
        '<svg class="tile" role="img" aria-label="{}"><use href="{}#{}"/></svg>',
        words.tile_name(NAMES.index(name)),
        static("art/tiles.svg"),
        name,
    )


@register.simple_tag
def with_own_hands(rounds: list[Any], table: Table, user: User) -> list[tuple[Any, int | None]]:
    """Each of a match's rounds with the number of its hand, if the user played it."""
    own = Played.objects.filter(hand=OuterRef("pk"), user=user)
    hands = table.hands.order_by("pk").values_list("pk", Exists(own))
    return [(row, pk if is_own else None) for row, (pk, is_own) in zip(rounds, hands, strict=False)]


@register.filter
def game(variant: str) -> str:
    return str(GAMES[variant].name)


@register.filter
def percent(rate: float | None) -> str:
    return "–" if rate is None else f"{rate:.1%}"


@register.filter
def average(points: float | None) -> str:
    if points is None:
        return "–"
    return f"{points:+.2f}".replace("-", "−") if round(points, 2) else "0"
