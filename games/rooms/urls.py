from django.urls import include, path

from games.rooms import views

urlpatterns = [
    path("", views.hall, name="lobby"),
    path("play/", views.Play.as_view(), name="play"),
    path("play/cancel/", views.cancel, name="cancel_ticket"),
    path("play/step-down/", views.step_down, name="step_down"),
    path("rooms/counts/", views.head_counts, name="head_counts"),
    path("rooms/<int:room_id>/", views.enter_room, name="enter_room"),
    path("", include("games.rooms.friends.urls")),
    path("rules/", include("games.rooms.rulebook.urls")),
]
