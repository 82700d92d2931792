from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import translation
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from games.tables.hosts import host_of
from games.tables.models import Table


@require_safe
@never_cache
def table(request: HttpRequest, table_id: int) -> HttpResponse:
    found = Table.objects.filter(pk=table_id).select_related("hand").first()
    if found is None or request.user.pk is None:
        return redirect("play")
    return host_of(found).page(request, found)


@require_safe
@cache_control(private=True, max_age=24 * 60 * 60)
def service_worker(request: HttpRequest) -> HttpResponse:
    """It is no static file, since a worker serves only the paths below its own."""
    asked = request.GET.get("language")
    language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
    with translation.override(language):
        context = {"offline_page": render_to_string("app/offline.html")}
    return render(request, "app/service-worker.js", context, "text/javascript; charset=utf-8")
