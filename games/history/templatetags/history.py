from django import template
from django.templatetags.static import static
from django.utils.html import format_html

from games.history.access import Visit
from games.history.coaching import wording
from games.history.replays import name_of
from games.mahjong.tiles import NAMES
from games.rooms import words
from games.rooms.catalogue import GAMES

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
