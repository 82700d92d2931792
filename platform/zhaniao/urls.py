from django.contrib import admin
from django.urls import include, path
from django.utils.translation import gettext_lazy as _

from accounts.limits import LOGINS
from zhaniao import views

admin.site.site_header = admin.site.site_title = _("Zhaniao")

urlpatterns = [
    path("", include("accounts.wallets.urls")),
    path("", include("games.history.urls")),
    path("", include("games.moderation.urls")),
    path("", include("games.rooms.urls")),
    path("", include("games.tables.urls")),
    path("", include("accounts.urls")),
    path("admin/login/", LOGINS.on_submit(admin.site.login)),
    path("admin/", admin.site.urls),
    path("healthz", views.healthz, name="healthz"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("translations.js", views.javascript_catalog, name="javascript-catalog"),
]
