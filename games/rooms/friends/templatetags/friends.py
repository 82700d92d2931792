import segno
from django import template
from django.forms import BoundField
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rooms.catalogue import BOT_NAMES, option_texts
from games.rooms.friends.forms import LAST_LEVEL, LevelForm
from games.rooms.friends.models import FriendRoom
from games.rooms.models import BotLevel
from games.tables.models import Participant, Seat

register = template.Library()


@register.filter
def name(place: Seat | Participant) -> str:
    return place.user.nickname if place.user else str(BOT_NAMES[place.position])


@register.filter
def level(place: Seat | Participant) -> str:
    return str(BotLevel(place.bot).label)


@register.simple_tag
def level_choice(request: HttpRequest) -> BoundField:
    """It starts at the level that this browser chose last."""
    last = request.session.get(LAST_LEVEL, BotLevel.NORMAL)
    return LevelForm(initial={"level": last}, auto_id=False)["level"]


@register.filter
def terms(room: FriendRoom) -> list[str]:
    """Everything that was chosen for a room, in a few words each."""
    size, hands = room.table.size, room.hands
    chosen = [_("%d players") % size]
    if hands:
        chosen.append(ngettext("%d hand", "%d hands", hands) % hands)
    chosen.append(_("%d s a move") % room.timer if room.timer else _("no timer"))
    pair = _("%(option)s: %(value)s")
    return chosen + [pair % {"option": k, "value": v} for k, v in option_texts(room.rules)]


@register.filter
def qr_code(url: str) -> str:
    """A PNG, since WeChat lets people save or scan only those."""
    return segno.make_qr(url).png_data_uri(scale=8, border=2, dark="#072a23")
