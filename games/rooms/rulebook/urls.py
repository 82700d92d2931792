from django.urls import path
from django.views.generic import RedirectView

from games.rooms.catalogue import DEFAULT_GAME
from games.rooms.rulebook import views

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="rules"), {"variant": DEFAULT_GAME}, "rules_index"),
    path("<slug:variant>/", views.rules_page, name="rules"),
]
