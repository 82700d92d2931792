from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import conditional_page, require_safe
from django.views.i18n import JavaScriptCatalog


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok", content_type="text/plain")


# Browsers keep it, and ask by ETag whether the language or a translation has changed.
javascript_catalog = cache_control(no_cache=True)(
    conditional_page(JavaScriptCatalog.as_view(packages=["zhaniao"]))
)
