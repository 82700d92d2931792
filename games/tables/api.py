"""Finding one's table. Play itself goes over the socket."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.authentication import PlayerRequest
from accounts.api.errors import Conflict, for_api
from games.tables.models import Table
from games.tables.services import AlreadySeatedError


@for_api.register
def _already_seated(error: AlreadySeatedError) -> Exception:
    return Conflict(str(error), "already_seated")


class TableSerializer(serializers.Serializer[Table]):
    id = serializers.IntegerField()
    kind = serializers.CharField(source="host", help_text="`gold` or `friends`.")
    socket = serializers.CharField(source="socket_path", help_text="The path of its WebSocket.")


class SeatSerializer(serializers.Serializer[Any]):
    table = TableSerializer(allow_null=True)


@extend_schema(tags=["play"], summary="Where you sit", responses=SeatSerializer)
class SeatView(APIView):
    def get(self, request: PlayerRequest) -> Response:
        return Response(SeatSerializer({"table": Table.objects.seating(request.user.pk)}).data)


urlpatterns = [path("seat/", SeatView.as_view(), name="seat")]
