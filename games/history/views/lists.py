"""A player's hands and matches, a page at a time."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from games.history import search as searching
from games.history.forms import PageForm
from games.history.models import Played
from games.history.statistics import Best, statistics
from games.history.summaries import FinalSeat, summary_of
from games.tables.models import Hand

PAGE_SIZE = 20


@require_safe
@never_cache
def hands(request: HttpRequest) -> HttpResponse:
    form, user = PageForm(request.GET), request.user
    context: dict[str, Any] = {"form": form}
    if form.is_valid() and isinstance(user, User):
        search = form.search()
        context |= _page(search.hands(user).select_related("hand"), form)
        if not form.cleaned_data["before"]:
            figures = statistics(user, search)
            context |= {"figures": figures, "best": figures.best and _held(user, figures.best)}
    return render(request, "history/hands.html", context)


@require_safe
@never_cache
def matches(request: HttpRequest) -> HttpResponse:
    form, user = PageForm(request.GET), request.user
    context: dict[str, Any] = {"form": form}
    if form.is_valid() and isinstance(user, User):
        context |= _page(form.search().openings(user), form)
        context["rows"] = searching.matches(context["rows"])
    return render(request, "history/matches.html", context)


def _page(rows: QuerySet[Played], form: PageForm) -> dict[str, Any]:
    if before := form.cleaned_data["before"]:
        rows = rows.filter(hand__lt=before)
    found = list(rows[: PAGE_SIZE + 1])
    shown = found[:PAGE_SIZE]
    return {"rows": shown, "before": len(found) > PAGE_SIZE and shown[-1].hand_id}


def _held(user: User, best: Best) -> FinalSeat:
    hand = Hand.objects.select_related("record").get(pk=best.hand)
    summary = summary_of(hand, list(hand.participants.select_related("user")))
    return next(seat for seat in summary.seats if seat.player.user == user)
