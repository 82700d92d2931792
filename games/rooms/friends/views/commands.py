"""The buttons in a room."""

from collections.abc import Callable
from typing import NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import ensure_player
from games.rooms.friends import claims, founding, seating, votes
from games.rooms.friends.codes import find_room
from games.rooms.friends.forms import LAST_LEVEL, ButtonForm
from games.rooms.friends.matches import RoomError
from games.rooms.friends.models import FriendRoom
from games.rooms.friends.views import pages
from games.rooms.friends.views.refusals import explaining_refusals
from games.rooms.http import go_to, is_htmx


class Pressed(NamedTuple):
    target: int
    yes: bool
    level: str


# Each takes the room, the player, and what the button carries.
COMMANDS: dict[str, Callable[[int, int, Pressed], object]] = {
    "ready": lambda room, user, sent: seating.set_ready(room, user, ready=sent.yes),
    "leave": lambda room, user, _: seating.leave(room, user),
    "add-bot": lambda room, user, sent: seating.add_bot(room, user, sent.level),
    "remove": lambda room, user, sent: seating.remove(room, user, sent.target),
    "hand-over": lambda room, user, sent: seating.hand_over(room, user, sent.target),
    "dissolve": lambda room, user, _: votes.propose(room, user),
    "vote": lambda room, user, sent: votes.answer(room, user, agrees=sent.yes),
    "judge": lambda room, user, sent: claims.judge(room, user, sent.target, granted=sent.yes),
    "rematch": lambda room, user, _: founding.rematch(room, user),
}


@require_POST
@explaining_refusals
def command(request: HttpRequest, room_id: int, name: str) -> HttpResponse:
    button = ButtonForm(request.POST)
    if name not in COMMANDS or not button.is_valid():
        return HttpResponseBadRequest()
    if request.user.pk is None or not seating.is_member(_room(room_id), request.user.pk):
        return go_to(request, reverse("play"))
    sent = button.cleaned_data
    pressed = Pressed(sent["target"] or 0, sent["yes"], sent["level"])
    try:
        COMMANDS[name](room_id, request.user.pk, pressed)
    except RoomError as error:
        messages.info(request, str(error))
    else:
        if name == "add-bot":
            request.session[LAST_LEVEL] = pressed.level
        if name in {"leave", "rematch"}:
            return go_to(request, reverse("play"))
    return _panel(request, room_id) if is_htmx(request) else redirect("table", room_id)


@require_POST
def knock(request: HttpRequest, code: str) -> HttpResponse:
    """An outsider asks to watch, or with a `target`, for that seat."""
    button = ButtonForm(request.POST)
    if not button.is_valid() or (room := find_room(request, code)) is None:
        raise Http404
    try:
        if (position := button.cleaned_data["target"]) is None:
            seating.watch(room.pk, ensure_player(request).pk)
            return redirect(room.table)
        claims.claim(room.pk, ensure_player(request).pk, position)
    except RoomError as error:
        messages.info(request, str(error))
    return redirect(room)


@require_safe
@never_cache
def panel(request: HttpRequest, room_id: int) -> HttpResponse:
    return _panel(request, room_id)


def _panel(request: HttpRequest, room_id: int) -> HttpResponse:
    """The parts of the table's page that the room draws."""
    room = _room(room_id)
    if not seating.is_member(room, request.user.pk):
        raise Http404
    return render(request, "friends/panel.html", pages.room_context(request, room))


def _room(room_id: int) -> FriendRoom:
    return get_object_or_404(FriendRoom.objects.select_related("table__hand"), pk=room_id)
