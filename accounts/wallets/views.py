from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseLocation, trigger_client_event
from django_htmx.middleware import HtmxDetails

from accounts.guests import ensure_player
from accounts.wallets import grants, leaderboards, statements
from accounts.wallets.charts import balance_chart
from accounts.wallets.daily import results_on
from accounts.wallets.models import Policy, Wallet
from accounts.wallets.titles import Ladder


@require_safe
@never_cache
def wallet(request: HttpRequest) -> HttpResponse:
    policy = Policy.current()
    if request.user.pk is None:
        return render(request, "wallets/no_wallet.html", {"policy": policy})
    own, ladder = Wallet.objects.get(pk=request.user.pk), Ladder()
    today = results_on(timezone.localdate(), [own.pk])[own.pk]
    next_title = ladder.next_after(own.balance)
    context = {
        "wallet": own,
        "policy": policy,
        "title": ladder.title_for(own.balance),
        "next_title": next_title,
        "to_next_title": next_title and next_title.from_gold - own.balance,
        "today": today,
        "cap_used": abs(today),
        "chart": balance_chart(own.pk),
        "statement": statements.page(own.pk),
    }
    return render(request, "wallets/wallet.html", context)


@require_safe
@never_cache
def statement(request: HttpRequest, older_than: int) -> HttpResponse:
    if request.user.pk is None:
        raise Http404
    page = statements.page(request.user.pk, older_than)
    return render(request, "wallets/statement.html", {"statement": page})


@require_POST
def check_in(request: HttpRequest) -> HttpResponse:
    is_new_guest = request.user.pk is None
    grants.check_in(ensure_player(request).pk)
    if is_new_guest and (htmx := HtmxDetails(request)):
        # Logging in has replaced the CSRF token, so every form on the page is drawn again.
        return HttpResponseLocation(htmx.current_url_abs_path or reverse("wallet"))
    return _claimed(request, "wallets/checked_in.html")


@require_POST
def claim_relief(request: HttpRequest) -> HttpResponse:
    if request.user.pk is None:
        raise Http404
    grants.claim_relief(request.user.pk)
    return _claimed(request, "wallets/relieved.html")


@require_safe
@never_cache
def relief(request: HttpRequest) -> HttpResponse:
    return render(request, "wallets/relieved.html")


@require_safe
@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    name = request.GET.get("board") or "gold"
    if name not in leaderboards.NAMES:
        raise Http404
    context = {
        "name": name,
        "names": leaderboards.NAMES,
        "board": leaderboards.leaderboard(name, request.user.pk),
        "places_counted": leaderboards.PLACES_COUNTED,
    }
    return render(request, "wallets/leaderboards.html", context)


def _claimed(request: HttpRequest, template: str) -> HttpResponse:
    if not HtmxDetails(request):
        return redirect("wallet")
    context = {"balance": Wallet.objects.get(pk=request.user.pk).balance}
    return trigger_client_event(render(request, template, context), "gold-changed")
