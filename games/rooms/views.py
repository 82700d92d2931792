from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views import View
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import ensure_player
from games.rooms import lobby, online, queue
from games.rooms.admission import Standing, standing_of
from games.rooms.catalogue import GAMES
from games.rooms.http import chosen_game, go_to, is_htmx
from games.rooms.models import GOLD, TABLE_SIZE, Room
from games.tables.models import Table
from games.tables.services import AlreadySeatedError


@require_safe
@never_cache
def hall(request: HttpRequest) -> HttpResponse:
    variant, standing = chosen_game(request), standing_of(request.user.pk)
    doors = lobby.doors(variant, standing)
    best = lobby.best_room([door.room for door in doors], standing)
    context = {"games": GAMES, "variant": variant, "doors": doors, "best": best}
    return render(request, "rooms/lobby.html", context)


@require_safe
@never_cache
def head_counts(request: HttpRequest) -> HttpResponse:
    online.note_in_lobby(request.browser_id)  # type: ignore[attr-defined]
    doors = lobby.doors(chosen_game(request), standing_of(request.user.pk))
    return render(request, "rooms/head_counts.html", {"doors": doors})


class Play(View):
    @method_decorator(never_cache)
    def get(self, request: HttpRequest) -> HttpResponse:
        """Lead to where the player belongs: the queue, their table or the lobby."""
        # The ticket first: a deal between the two reads then shows as a seat.
        if request.user.pk and (ticket := queue.attend(request.user.pk)):
            context = {
                "ticket": ticket,
                "below": ticket.room_below(),
                "waiting": queue.waiting_in(ticket.room),
                "places": range(TABLE_SIZE),
            }
            template = "rooms/wait.html" if is_htmx(request) else "rooms/queue.html"
            return render(request, template, context)
        table = Table.objects.seating(request.user.pk)
        return go_to(request, table.get_absolute_url() if table else reverse("lobby"))

    def post(self, request: HttpRequest) -> HttpResponse:
        """Quick start."""
        rooms, standing = lobby.rooms_of(chosen_game(request)), standing_of(request.user.pk)
        return _join(request, lobby.best_room(rooms, standing) or rooms[0], standing)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def enter_room(request: HttpRequest, room_id: int) -> HttpResponse:
    """A POST queues. A GET says why the room is closed to this player, and what is open."""
    room = get_object_or_404(Room, pk=room_id)
    if request.method == "POST":
        return _join(request, room)
    standing = standing_of(request.user.pk)
    if not (bar := standing.bar_from(room)) or Table.objects.seating(request.user.pk):
        return redirect("play")
    door = lobby.nearest_door(lobby.doors(room.variant, standing), room)
    context = {
        "closed": room,
        "bar": bar,
        "standing": standing,
        "door": door,
        "multiplier": door and door.room.multiplier_for(standing.gold),
    }
    return render(request, "rooms/barred.html", context)


@require_POST
def step_down(request: HttpRequest) -> HttpResponse:
    if request.user.pk:
        with suppress(queue.BarredError, AlreadySeatedError):
            queue.step_down(request.user.pk)
    return redirect("play")


@require_POST
def cancel(request: HttpRequest) -> HttpResponse:
    if request.user.pk:
        queue.cancel(request.user.pk)
    return redirect("play")


def _join(request: HttpRequest, room: Room, standing: Standing | None = None) -> HttpResponse:
    try:
        queue.join(ensure_player(request).pk, room, standing)
    except AlreadySeatedError as error:
        if error.table.host != GOLD:  # a gold hand is what they asked for, so lead them to it
            messages.info(request, str(error))
            return redirect(room)
    except queue.BarredError:
        return redirect("enter_room", room.pk)
    return redirect("play")
