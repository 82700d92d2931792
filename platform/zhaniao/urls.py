from django.contrib import admin
from django.urls import include, path

from zhaniao import views

urlpatterns = [
    path("", include("games.rooms.urls")),  # first, as the most asked for
    path("", include("games.tables.urls")),
    path("", include("accounts.door.urls")),
    path("", include("accounts.notices.urls")),
    path("", include("accounts.wallets.urls")),
    path("", include("games.history.urls")),
    path("", include("games.moderation.urls")),
    path("", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("api/", include("zhaniao.api.urls")),
    path("healthz", views.healthz, name="healthz"),
    path("readyz", views.readyz, name="readyz"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("translations.js", views.javascript_catalog, name="javascript-catalog"),
]
