"""The games, the gold rooms and their queues."""

from dataclasses import asdict
from typing import Any, get_args

from django.urls import path
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import permissions, serializers, status
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.authentication import HasSession, PlayerRequest
from accounts.api.errors import Conflict, for_api
from accounts.api.parsing import read
from games.mahjong.variants import VARIANTS, rules_for
from games.rooms import lobby, queue
from games.rooms.admission import Bar, standing_of
from games.rooms.catalogue import GAMES
from games.rooms.models import MultiplierStep, Room, Ticket
from games.tables.api import TableSerializer
from games.tables.models import Table

_BARS = {
    "too_poor": _("You have too little gold for this room."),
    "too_rich": _("You have too much gold for this room."),
    "capped": _("You have reached today’s cap."),
}


@for_api.register
def _barred(error: queue.BarredError) -> Exception:
    return Conflict(_BARS[error.bar], error.bar)


class VariantField(serializers.ChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(list(GAMES), **options)


class GameSerializer(serializers.Serializer[Any]):
    variant = VariantField()
    name = serializers.CharField()
    table_sizes = serializers.ListField(child=serializers.IntegerField())
    options = serializers.DictField(help_text="Each option, with the values that it may take.")
    defaults = serializers.DictField()


class StepSerializer(serializers.Serializer[MultiplierStep]):
    from_gold = serializers.IntegerField()
    multiplier = serializers.IntegerField()


class RoomSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="room.pk")
    name = serializers.CharField(source="room")
    variant = VariantField(source="room.variant")
    tier = serializers.IntegerField(source="room.tier")
    min_gold = serializers.IntegerField(source="room.min_gold")
    max_gold = serializers.IntegerField(source="room.max_gold", allow_null=True)
    fee = serializers.IntegerField(source="room.fee")
    steps = StepSerializer(source="room.scale", many=True)
    people = serializers.IntegerField(help_text="Playing or waiting.")
    bar = serializers.ChoiceField(
        get_args(Bar), allow_null=True, help_text="Why you cannot enter, or null if you can."
    )


class TicketSerializer(serializers.Serializer[Ticket]):
    room = serializers.IntegerField(source="room_id")
    waited = serializers.IntegerField(help_text="In seconds.")
    room_below = serializers.IntegerField(
        source="room_below.pk", allow_null=True, help_text="The room that you may step down to."
    )


class QueueSerializer(serializers.Serializer[Any]):
    ticket = TicketSerializer(allow_null=True)
    table = TableSerializer(allow_null=True)


class JoinSerializer(serializers.Serializer[Any]):
    room = serializers.IntegerField()


@extend_schema(tags=["play"], summary="The games", responses=GameSerializer(many=True))
class Games(APIView):
    permission_classes = [permissions.AllowAny]

    def get(self, request: Request) -> Response:
        games = [
            {
                "variant": variant,
                "name": GAMES[variant].name,
                "table_sizes": game.table_sizes,
                "options": game.choices(),
                "defaults": asdict(rules_for(variant, {})),
            }
            for variant, game in VARIANTS.items()
        ]
        return Response(GameSerializer(games, many=True).data)


@extend_schema(tags=["gold rooms"], summary="The gold rooms", responses=RoomSerializer(many=True))
class Rooms(APIView):
    permission_classes = [permissions.AllowAny]

    def get(self, request: Request) -> Response:
        standing = standing_of(request.user.pk)
        doors = [door for variant in GAMES for door in lobby.doors(variant, standing)]
        return Response(RoomSerializer(doors, many=True).data)


# A token cannot sit at a gold table, so it must neither take a ticket nor keep one alive.
_for_sessions = extend_schema(tags=["gold rooms"], auth=[{"session": []}])  # type: ignore[list-item]


@extend_schema_view(get=_for_sessions, post=_for_sessions, delete=_for_sessions)
class Queue(APIView):
    permission_classes = [HasSession]

    @extend_schema(summary="Your place in the queue", responses=QueueSerializer)
    def get(self, request: PlayerRequest) -> Response:
        """Ask at least every 5 seconds to keep the ticket, until it gives way to a table."""
        return _place_of(request.user.pk)

    @extend_schema(summary="Join a queue", request=JoinSerializer, responses=QueueSerializer)
    def post(self, request: PlayerRequest) -> Response:
        """Replaces any other ticket. Refused with the room's `bar`, or with `already_seated`."""
        if not (room := Room.objects.filter(pk=read(request, JoinSerializer)["room"]).first()):
            raise NotFound
        queue.join(request.user.pk, room)
        return _place_of(request.user.pk)

    @extend_schema(summary="Leave the queue", responses={204: None})
    def delete(self, request: PlayerRequest) -> Response:
        queue.cancel(request.user.pk)
        return Response(status=status.HTTP_204_NO_CONTENT)


@_for_sessions
class StepDown(APIView):
    permission_classes = [HasSession]

    @extend_schema(summary="Step down a room", request=None, responses=QueueSerializer)
    def post(self, request: PlayerRequest) -> Response:
        """Moves the ticket to its `room_below`, if it has one."""
        queue.step_down(request.user.pk)
        return _place_of(request.user.pk)


def _place_of(user_id: int) -> Response:
    # The ticket first: a deal between the two reads then shows as a seat.
    place = {"ticket": queue.attend(user_id), "table": Table.objects.seating(user_id)}
    return Response(QueueSerializer(place).data)


urlpatterns = [
    path("games/", Games.as_view(), name="games"),
    path("rooms/", Rooms.as_view(), name="rooms"),
    path("queue/", Queue.as_view(), name="queue"),
    path("queue/step-down/", StepDown.as_view(), name="step_down"),
]
