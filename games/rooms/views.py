from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views import View
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.guests import ensure_player
from games.rooms import lobby, online, queue
from games.rooms.admission import standing_of
from games.rooms.catalogue import DEFAULT_GAME, GAMES
from games.rooms.models import TABLE_SIZE, Room
from games.tables.models import Table

EXPLANATIONS = {
    "too_poor": _("You do not have enough gold for that room."),
    "too_rich": _("You have more gold than that room allows. A higher room is open to you."),
    "capped": _("You have reached today’s limit. The gold rooms open again at midnight."),
}


@require_safe
@never_cache
def hall(request: HttpRequest) -> HttpResponse:
    variant = _variant(request.GET.get("variant"))
    doors = lobby.doors(variant, standing_of(request.user.pk))
    context = {"games": GAMES, "variant": variant, "doors": doors, "best": lobby.best_room(doors)}
    return render(request, "rooms/lobby.html", context)


@require_safe
@never_cache
def head_counts(request: HttpRequest) -> HttpResponse:
    online.note_in_lobby(request)
    doors = lobby.doors(_variant(request.GET.get("variant")), standing_of(request.user.pk))
    return render(request, "rooms/head_counts.html", {"doors": doors})


class Play(View):
    def get(self, request: HttpRequest) -> HttpResponse:
        """Lead to where the player belongs: the queue, their table or the lobby."""
        # The ticket first: a deal between the two reads then shows as a seat.
        if request.user.pk and (ticket := queue.attend(request.user.pk)):
            context = {
                "ticket": ticket,
                "waited": int((timezone.now() - ticket.taken_at).total_seconds()),
                "waiting": min(ticket.room.tickets.attended().count(), TABLE_SIZE),
                "places": range(TABLE_SIZE),
            }
            polled = "HX-Request" in request.headers
            return render(request, "rooms/wait.html" if polled else "rooms/queue.html", context)
        table = Table.objects.seating(request.user.pk)
        url = table.get_absolute_url() if table else reverse("lobby")
        return HttpResponseClientRedirect(url) if "HX-Request" in request.headers else redirect(url)

    def post(self, request: HttpRequest) -> HttpResponse:
        """Quick start."""
        doors = lobby.doors(_variant(request.POST.get("variant")), standing_of(request.user.pk))
        return _join(request, lobby.best_room(doors) or doors[0].room)


@require_POST
def enter_room(request: HttpRequest, room_id: int) -> HttpResponse:
    return _join(request, get_object_or_404(Room, pk=room_id))


@require_POST
def cancel(request: HttpRequest) -> HttpResponse:
    if request.user.pk:
        queue.cancel(request.user.pk)
    return redirect("play")


def _join(request: HttpRequest, room: Room) -> HttpResponse:
    online.note_leaving_lobby(request)
    try:
        queue.join(ensure_player(request).pk, room)
    except queue.AlreadySeatedError:
        pass
    except queue.BarredError as error:
        messages.info(request, EXPLANATIONS[error.bar])
        return redirect(room)
    return redirect("play")


def _variant(chosen: str | None) -> str:
    if (chosen or DEFAULT_GAME) not in GAMES:
        raise Http404
    return chosen or DEFAULT_GAME
