"""One hand: its result, replay, review and deal."""

from collections.abc import Callable
from functools import wraps
from typing import TypeAlias

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.limits import RateLimit
from games.history import access, replays
from games.history.access import Visit
from games.history.coaching import reviews, wording
from games.history.forms import UploadForm
from games.history.summaries import summary_of
from games.mahjong.actions import parse_action
from games.mahjong.shuffle import commitment
from games.mahjong.tiles import NAMES
from games.tables.models import Hand

UPLOADS = RateLimit("uploads", times=200, seconds=10 * 60)

_Page: TypeAlias = Callable[[HttpRequest, Visit], HttpResponse]


def _once_settled(page: _Page) -> Callable[[HttpRequest, int], HttpResponse]:
    """Nothing of a hand is shown before that. One that has just ended is looked for again."""

    @require_safe
    @never_cache
    @wraps(page)
    def view(request: HttpRequest, hand_id: int) -> HttpResponse:
        visit = access.visit(request, hand_id)
        if visit.is_settled:
            return page(request, visit)
        response = render(request, "history/unsettled.html", {"hand": visit.hand})
        if visit.hand.status == Hand.Status.ENDED:
            response["Refresh"] = "1"
        return response

    return view


@_once_settled
def result(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _leaf(request, "hand", visit, summary=summary_of(visit.hand, visit.players))


@_once_settled
def replay(request: HttpRequest, visit: Visit) -> HttpResponse:
    film = replays.film(replays.record_of(visit.hand), visit.hand, visit.players)
    return _leaf(request, "replay", visit, film=film | {"own": visit.own and visit.own.position})


@_once_settled
def review(request: HttpRequest, visit: Visit) -> HttpResponse:
    if (player := visit.seat(request.GET.get("seat"))) is None:
        raise Http404
    is_own = player == visit.own
    remarks = [
        {
            "remark": remark,
            "reason": wording.explain(remark.tip, to_its_maker=is_own and not remark.was_automatic),
            "worse": _place_of(remark.made, remark.tiles),
            "better": _place_of(remark.tip.action, remark.tiles),
        }
        for remark in reviews.review(visit.hand, player.position)
    ]
    return _leaf(request, "review", visit, seat=player.position, remarks=remarks)


@_once_settled
def verify(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The browser does the checking, and the server only hands over its claims."""
    claims = {
        "hand": visit.hand.pk,
        "commitment": commitment(visit.hand.seed),
        "record": visit.hand.record.data,
        "own": visit.own and visit.own.position,
        "players": [{"name": replays.name_of(p), "bot": bool(p.bot)} for p in visit.players],
    }
    return _leaf(request, "verify", visit, claims=claims)


@require_safe
@never_cache
def record(request: HttpRequest, hand_id: int) -> HttpResponse:
    hand = access.settled(request, hand_id).hand
    return JsonResponse(hand.record.data, headers=replays.as_download(hand))


@require_POST
def share(request: HttpRequest, hand_id: int) -> HttpResponse:
    return redirect(f"{access.share(access.visit(request, hand_id)).url()}#sharing")


@require_POST
def unshare(request: HttpRequest, hand_id: int) -> HttpResponse:
    return redirect(f"{access.unshare(access.visit(request, hand_id)).url()}#sharing")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@UPLOADS.on_submit
def upload(request: HttpRequest) -> HttpResponse:
    """The record goes back as a replay, and is not stored."""
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if not form.is_valid():
        return render(request, "history/upload.html", {"form": form})
    found = form.cleaned_data["file"]
    film = replays.film(found, *replays.stand_ins(found))
    context = {"film": film | {"own": None}, "variant": film["frames"][0]["hand"]["variant"]}
    return render(request, "history/replay.html", context)


def _leaf(request: HttpRequest, page: str, visit: Visit, **context: object) -> HttpResponse:
    names = [replays.name_of(player) for player in visit.players]
    context |= {"visit": visit, "hand": visit.hand, "variant": visit.hand.variant, "names": names}
    return render(request, f"history/{page}.html", context)


def _place_of(action: str, tiles: list[str]) -> int | None:
    """Where in the hand a discard's tile is."""
    move = parse_action(action)
    return tiles.index(NAMES[move.tile]) if move.verb == "discard" else None
