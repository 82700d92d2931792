from django.urls import path, re_path

from games.rooms.friends.views import commands, doors

urlpatterns = [
    path("friends/new/", doors.create, name="create_room"),
    path("friends/join/", doors.enter_code, name="enter_code"),
    path("friends/<id:room_id>/panel/", commands.panel, name="room_panel"),
    path("friends/<id:room_id>/<slug:name>/", commands.command, name="room_command"),
    path("practice/", doors.practise, name="practise"),
    re_path(r"^r/(?P<code>[0-9]{6})/$", doors.invitation, name="invitation"),
    re_path(r"^r/(?P<code>[0-9]{6})/knock/$", commands.knock, name="knock"),
]
