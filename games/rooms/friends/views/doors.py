"""The ways into a room: opening one, a code, a link, or a practice table."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import ensure_player
from accounts.services import rename
from games.rooms.catalogue import DEFAULT_GAME, GAMES
from games.rooms.friends import founding, seating
from games.rooms.friends.codes import NEW_ROOMS, find_room
from games.rooms.friends.forms import LAST_LEVEL, CodeForm, LevelForm, NameForm, TermsForm
from games.rooms.friends.matches import RoomError
from games.rooms.friends.models import FriendRoom
from games.rooms.friends.views import pages
from games.rooms.friends.views.refusals import explaining_refusals
from games.rooms.http import chosen_game
from games.tables.models import Table


@require_http_methods(["GET", "HEAD", "POST"])
@explaining_refusals
def create(request: HttpRequest) -> HttpResponse:
    founded = FriendRoom.objects.filter(founder=request.user.pk, hands__isnull=False).order_by(
        "-pk"
    )
    latest = founded.first()
    variant = chosen_game(request, default=latest.variant if latest else DEFAULT_GAME)
    form = TermsForm(variant, founded.filter(variant=variant).first(), request.POST or None)
    if form.is_valid():
        NEW_ROOMS.spend(request)
        return redirect(founding.open_room(ensure_player(request).pk, **form.terms()))
    return render(
        request, "friends/create.html", {"form": form, "games": GAMES, "variant": variant}
    )


@require_POST
@explaining_refusals
def practise(request: HttpRequest) -> HttpResponse:
    form = LevelForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest()
    NEW_ROOMS.spend(request)
    variant, player = chosen_game(request), ensure_player(request)
    level = request.session[LAST_LEVEL] = form.cleaned_data["level"]
    return redirect(founding.open_practice(player.pk, variant, level))


@require_http_methods(["GET", "HEAD", "POST"])
def enter_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.POST or None, label_suffix="")
    if form.is_valid():
        if room := find_room(request, form.cleaned_data["code"]):
            return redirect(room)
        form.add_error("code", _("There is no room with that code."))
    return render(request, "friends/code.html", {"form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explaining_refusals
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    if (room := find_room(request, code)) is None:
        return render(request, "friends/unknown.html", {"code": code}, status=404)
    if room.table == Table.objects.seating(request.user.pk) or room.ending:
        return pages.room_page(request, room)
    nickname = request.user.nickname if request.user.is_authenticated else ""
    form = NameForm(request.POST or None, initial={"nickname": nickname}, label_suffix="")
    if form.is_valid():
        try:
            player = ensure_player(request)
            if nickname := form.cleaned_data["nickname"]:
                rename(player, nickname)
            seating.sit(room.pk, player.pk)
            return redirect(room)
        except ValidationError as error:
            form.add_error("nickname", error)
        except RoomError as error:
            messages.info(request, str(error))
    return pages.invitation_page(request, room, form)
