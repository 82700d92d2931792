from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.history.summaries import summary_of
from games.tables.models import Hand


@require_safe
@never_cache
def hand(request: HttpRequest, hand_id: int) -> HttpResponse:
    """For the hand's players and for staff."""
    if not request.user.is_authenticated:
        raise Http404
    hands = Hand.objects.all()
    if not request.user.is_staff:
        hands = hands.filter(participants__user=request.user)
    found = get_object_or_404(hands, pk=hand_id)
    return render(request, "history/hand.html", {"hand": found, "summary": summary_of(found)})
