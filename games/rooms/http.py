"""What the rooms' views share."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from games.rooms.catalogue import DEFAULT_GAME, GAMES


def is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Redirect the whole page, even if only a part of it asked."""
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def chosen_game(request: HttpRequest, default: str = DEFAULT_GAME) -> str:
    variant = request.POST.get("variant") or request.GET.get("variant") or default
    if variant not in GAMES:
        raise Http404
    return variant
