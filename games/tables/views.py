from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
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
