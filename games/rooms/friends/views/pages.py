"""A room as its players, its onlookers and those invited see it."""

from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from games.rooms.friends import claims, matches, scores
from games.rooms.friends.forms import NameForm
from games.rooms.friends.models import FriendRoom
from games.rooms.friends.seating import is_member
from games.rooms.http import go_to
from games.tables.frames.values import milliseconds
from games.tables.hosts import page_context

NEWS_SHOWN_FOR = timedelta(seconds=8)


def table_page(request: HttpRequest, room: FriendRoom) -> HttpResponse:
    """Table ids can be guessed, so an outsider is not shown the way to the room's code."""
    if not is_member(room, request.user.pk):
        return go_to(request, reverse("play"))
    if room.ending:
        return room_page(request, room)
    if not room.has_started:
        return go_to(request, room.get_absolute_url())
    context = {
        "title": str(room),
        **page_context(room.table),
        "exit_url": reverse("lobby", query={"variant": room.variant}),
        "onward_url": room.table.get_absolute_url(),
        "rules_url": reverse("rules", args=[room.variant]),
    }
    return render(request, "friends/table.html", context | room_context(request, room))


def room_page(request: HttpRequest, room: FriendRoom) -> HttpResponse:
    """For somebody with a seat, or for anybody once the room has finished."""
    if room.ending:
        return _final_page(request, room)
    if room.has_started:
        return go_to(request, room.table.get_absolute_url())
    matches.note_activity(Q(pk=room.pk))
    return _polled(request, "friends/waiting.html", room_context(request, room), room.table.version)


def invitation_page(request: HttpRequest, room: FriendRoom, form: NameForm) -> HttpResponse:
    context = room_context(request, room) | {
        "form": form,
        "was_removed": room.removed.filter(pk=request.user.pk or 0).exists(),
        "claimable": claims.claimable_seats(room),
        "claim": room.claims.filter(user=request.user.pk).first(),
    }
    return _polled(request, "friends/invitation.html", context, room.table.version)


def room_context(request: HttpRequest, room: FriendRoom) -> dict[str, Any]:
    user_id = request.user.pk
    seats = list(room.table.seats.select_related("user"))
    own_seat = next((seat for seat in seats if user_id and seat.user_id == user_id), None)
    ballots = dict(room.ballots.values_list("position", "agrees"))
    closes_at = room.vote_closes_at
    return {
        "room": room,
        "seats": seats,
        "free_seats": range(room.table.size - len(seats)),
        "own_seat": own_seat,
        "is_host": room.host_id == user_id,
        "votes": [(seat, ballots.get(seat.position)) for seat in seats if not seat.bot],
        "may_vote": own_seat and own_seat.position not in ballots,
        "vote_deadline": closes_at and milliseconds(closes_at.timestamp()),
        "claims": [
            (claim, seat, own_seat and claims.may_judge(room, user_id, seat))
            for claim in room.claims.select_related("user")
            if not (seat := seats[claim.position]).is_present
        ],
        "has_news": room.news_at and timezone.now() - room.news_at < NEWS_SHOWN_FOR,
    }


def _final_page(request: HttpRequest, room: FriendRoom) -> HttpResponse:
    if not (room.has_started and is_member(room, request.user.pk)):
        return _polled(request, "friends/finished.html", {"room": room}, room.table.version)
    tallies = scores.tallies(room.table)
    context = {
        "room": room,
        "tallies": tallies,
        "ranking": sorted(tallies, key=lambda tally: -tally.total),
        "best": max(tally.total for tally in tallies),
        "rounds": list(zip(*(tally.points for tally in tallies), strict=True)),
        "has_played": any(tally.player.user_id == request.user.pk for tally in tallies),
    }
    return _polled(request, "friends/scoreboard.html", context, room.table.version)


def _polled(
    request: HttpRequest, template: str, context: dict[str, Any], version: int
) -> HttpResponse:
    """A page that asks again with the version that it has, and is redrawn only if that is old."""
    if request.GET.get("version") == str(version):
        return HttpResponse(status=204)
    return render(request, template, context | {"version": version})
