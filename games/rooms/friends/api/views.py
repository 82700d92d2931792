from collections.abc import Callable
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import exceptions, serializers, status
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.authentication import PlayerRequest
from accounts.api.errors import Conflict, for_api
from accounts.api.parsing import read
from games.rooms.friends import claims, founding, matches, seating, votes
from games.rooms.friends.api import serializers as bodies
from games.rooms.friends.api.serializers import FriendRoomSerializer
from games.rooms.friends.codes import NEW_ROOMS, find_room
from games.rooms.friends.models import FriendRoom
from games.tables.api import TableSerializer

TAGS = ["friend rooms"]
_EXAMPLE_TERMS = {"variant": "zhuanzhuan", "options": {"birds": 4}, "hands": 4}


@for_api.register
def _refused(error: matches.RoomError) -> Exception:
    return Conflict(str(error), "refused")


class Command(NamedTuple):
    summary: str
    service: Callable[..., FriendRoom | None]
    """Takes the room's id, the player's id, and the body's values by name."""
    body: type[serializers.Serializer[Any]] | None = None
    is_for_outsiders: bool = False


def _judge(room_id: int, user_id: int, claim_id: int, *, granted: bool) -> None:
    claims.judge(room_id, user_id, claim_id, granted=granted)


COMMANDS = {
    "join": Command("Take the next seat", seating.sit, is_for_outsiders=True),
    "watch": Command("Watch", seating.watch, is_for_outsiders=True),
    "claim": Command(
        "Ask for a lost seat", claims.claim, bodies.PositionSerializer, is_for_outsiders=True
    ),
    "ready": Command("Say whether you are ready", seating.set_ready, bodies.ReadySerializer),
    "leave": Command("Leave before the match starts", seating.leave),
    "add-bot": Command("Add a bot, as the host", seating.add_bot, bodies.LevelSerializer),
    "remove": Command("Remove a player, as the host", seating.remove, bodies.SeatIdSerializer),
    "hand-over": Command("Make another the host", seating.hand_over, bodies.SeatIdSerializer),
    "dissolve": Command("Propose to dissolve the match", votes.propose),
    "vote": Command("Vote on dissolving", votes.answer, bodies.VoteSerializer),
    "judge": Command("Grant or refuse a claim to a seat", _judge, bodies.JudgementSerializer),
    "rematch": Command("Open or join the rematch, and get that room", founding.rematch),
}


@extend_schema(
    tags=["play"],
    summary="Open a practice table",
    request=bodies.PracticeSerializer,
    responses={201: TableSerializer},
)
class Practice(APIView):
    def post(self, request: PlayerRequest) -> Response:
        """Deals at once against three bots. It replaces your last practice table."""
        terms = read(request, bodies.PracticeSerializer)
        NEW_ROOMS.spend(request)
        room = founding.open_practice(request.user.pk, **terms)
        return Response(TableSerializer(room.table).data, status.HTTP_201_CREATED)


@extend_schema(
    tags=TAGS,
    summary="Open a friend room",
    request=bodies.TermsSerializer,
    responses={201: FriendRoomSerializer},
    examples=[OpenApiExample("Terms", _EXAMPLE_TERMS, request_only=True)],
)
class Founding(APIView):
    def post(self, request: PlayerRequest) -> Response:
        terms = read(request, bodies.TermsSerializer)
        NEW_ROOMS.spend(request)
        room = founding.open_room(request.user.pk, **terms)
        return _as_it_is_now(request, room, status.HTTP_201_CREATED)


@extend_schema(tags=TAGS, summary="A friend room", responses=FriendRoomSerializer)
class RoomView(APIView):
    def get(self, request: PlayerRequest, code: str) -> Response:
        room = _find(request, code)
        matches.note_activity(Q(pk=room.pk, table__seats__user=request.user.pk))
        return _as_it_is_now(request, room)


def command_view(command: Command) -> Any:
    @extend_schema(
        tags=TAGS, summary=command.summary, request=command.body, responses=FriendRoomSerializer
    )
    class CommandView(APIView):
        def post(self, request: PlayerRequest, code: str) -> Response:
            room = _find(request, code)
            if not (command.is_for_outsiders or seating.is_member(room, request.user.pk)):
                raise exceptions.PermissionDenied(_("You have no seat in this room."))
            values = read(request, command.body) if command.body else {}
            next_room = command.service(room.pk, request.user.pk, **values)
            return _as_it_is_now(request, next_room or room)

    return CommandView.as_view()


def _find(request: PlayerRequest, code: str) -> FriendRoom:
    if room := find_room(request, code):
        return room
    raise exceptions.NotFound(_("There is no room with that code."))


def _as_it_is_now(request: PlayerRequest, room: FriendRoom, code: int = 200) -> Response:
    room = FriendRoom.objects.select_related("table__hand").get(pk=room.pk)
    return Response(FriendRoomSerializer(room, context={"user_id": request.user.pk}).data, code)
