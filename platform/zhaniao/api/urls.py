from django.urls import include, path, re_path

from zhaniao.api import views

_APPS = [
    "accounts.api.urls",
    "accounts.wallets.api",
    "games.tables.api",
    "games.rooms.api",
    "games.rooms.friends.api.urls",
    "games.history.api",
    "games.moderation.api",
]

urlpatterns = [
    path("v1/", include(([path("", include(module)) for module in _APPS], "api"))),
    path("schema/", views.schema, name="api_schema"),
    path("docs/", views.docs, name="api_docs"),
    # Otherwise a POST that lacks its last slash would be redirected, and arrive as a GET.
    re_path("", views.not_found, name="api_not_found"),
]
