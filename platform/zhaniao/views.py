from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import conditional_page, require_safe
from django.views.i18n import JavaScriptCatalog

from zhaniao import health


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Whether a proxy should send visitors here."""
    text, status = ("ok", 200) if health.database_answers() else ("no database", 503)
    return HttpResponse(text, content_type="text/plain", status=status)


@require_safe
@never_cache
def readyz(request: HttpRequest) -> JsonResponse:
    """Whether everything that play needs is working."""
    parts = health.parts()
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    """What a browser needs to install the site as an app."""
    icons = [
        {"src": static(f"art/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "name": _("Zhaniao"),
        "description": _("Hunan mahjong"),
        "start_url": reverse("lobby"),
        "display": "standalone",
        "theme_color": "#0a3a2f",
        "background_color": "#125c48",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


# Browsers keep it, and ask by ETag whether the language or a translation has changed.
javascript_catalog = cache_control(no_cache=True)(
    conditional_page(JavaScriptCatalog.as_view(packages=["zhaniao"]))
)
