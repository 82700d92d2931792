from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.history.access import hands_open_to
from games.history.summaries import summary_of


@require_safe
@never_cache
def hand(request: HttpRequest, hand_id: int) -> HttpResponse:
    if not request.user.is_authenticated:
        raise Http404
    found = get_object_or_404(hands_open_to(request.user), pk=hand_id)
    return render(request, "history/hand.html", {"hand": found, "summary": summary_of(found)})
