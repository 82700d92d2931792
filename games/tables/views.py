from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.tables.hosts import host_of
from games.tables.models import Table


@require_safe
@never_cache
def table(request: HttpRequest, table_id: int) -> HttpResponse:
    found = Table.objects.seating(request.user.pk)
    if found is None or found.pk != table_id:
        return redirect("play")
    host = host_of(found)
    context = {"socket_path": f"/ws{found.get_absolute_url()}"} | host.page_context(found)
    return render(request, host.template_name, context)
