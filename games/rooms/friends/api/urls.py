from django.urls import path, re_path

from games.rooms.friends.api import views

_ROOM = r"^friend-rooms/(?P<code>[0-9]{6})/"

urlpatterns = [
    path("practice/", views.Practice.as_view(), name="practise"),
    path("friend-rooms/", views.Founding.as_view(), name="create_room"),
    re_path(rf"{_ROOM}$", views.RoomView.as_view(), name="room"),
    *(
        re_path(rf"{_ROOM}{name}/$", views.command_view(command), name=f"room_{name}")
        for name, command in views.COMMANDS.items()
    ),
]
