from django.contrib import admin
from django.urls import include, path
from django.utils.translation import gettext_lazy as _
from django.views.i18n import set_language

from accounts.views import limit_logins
from zhaniao import views

admin.site.site_header = admin.site.site_title = _("Zhaniao")

urlpatterns = [
    path("", include("accounts.wallets.urls")),
    path("", include("games.history.urls")),
    path("", include("games.rooms.urls")),
    path("", include("games.tables.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/login/", limit_logins(admin.site.login)),
    path("admin/", admin.site.urls),
    path("healthz", views.healthz, name="healthz"),
    path("language/", set_language, name="set_language"),
    path("translations.js", views.javascript_catalog, name="javascript-catalog"),
]
