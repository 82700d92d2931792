"""Who may see which hands, and sharing them."""

from typing import Any, NamedTuple

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from games.history.models import Share
from games.tables.models import Hand, Participant


class Visit(NamedTuple):
    """A hand, opened by somebody who may."""

    hand: Hand
    players: list[Participant]
    own: Participant | None
    key: str
    """Blank unless the hand is shared."""

    @property
    def is_settled(self) -> bool:
        """Until then its tiles and its seed are secret."""
        return self.hand.status == Hand.Status.SETTLED

    def seat(self, number: str | None) -> Participant | None:
        """The seat of that number, if there is one. By default the visitor's, or else the first."""
        if not number:
            return self.own or self.players[0]
        return next((player for player in self.players if str(player.position) == number), None)

    def url(self, page: str = "hand", **query: int) -> str:
        """With the key, so that passing on any of a shared hand's pages shares it."""
        key = {"key": self.key} if self.key else {}
        return reverse(page, args=[self.hand.pk], query={**key, **query})


def visit(request: Any, hand_id: int) -> Visit:
    """A hand is for its players, for whoever has its key, and for staff as they enter the admin."""
    hand = get_object_or_404(Hand.objects.select_related("record", "share"), pk=hand_id)
    players = list(hand.participants.select_related("user"))
    own = next((player for player in players if player.user == request.user), None)
    key = hand.share.key if hasattr(hand, "share") else ""
    has_key = key and constant_time_compare(key, request.GET.get("key", "").strip().lower())
    if not (own or has_key or admin.site.has_permission(request)):
        raise Http404
    return Visit(hand, players, own, key)


def settled(request: Any, hand_id: int) -> Visit:
    if not (found := visit(request, hand_id)).is_settled:
        raise Http404
    return found


def share(visit: Visit) -> Visit:
    """Sharing a hand again gives the same key."""
    defaults = {"user": _sharer(visit).user}
    return visit._replace(key=Share.objects.get_or_create(defaults, hand=visit.hand)[0].key)


def unshare(visit: Visit) -> Visit:
    """Any of its players may, since it names them all."""
    _sharer(visit)
    Share.objects.filter(hand=visit.hand).delete()
    return visit._replace(key="")


def _sharer(visit: Visit) -> Participant:
    if visit.own is None or not visit.is_settled:
        raise PermissionDenied(_("Only its players can share a hand, once it is over."))
    return visit.own
