"""Settled hands and their records."""

from dataclasses import asdict
from typing import Any

from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.authentication import PlayerRequest
from accounts.api.serializers import PersonSerializer
from games.history.access import hands_open_to
from games.rooms.api import VariantField
from games.tables.models import Hand, Participant


class ParticipantSerializer(serializers.Serializer[Participant]):
    position = serializers.IntegerField()
    player = PersonSerializer(source="user", allow_null=True)
    bot = serializers.CharField(allow_blank=True, help_text="A bot's level; blank for a person.")
    is_you = serializers.SerializerMethodField()
    outcome = serializers.ChoiceField(Participant.Outcome.choices, allow_blank=True)
    points = serializers.IntegerField()
    gain = serializers.IntegerField(help_text="In gold, without the fee.")

    def get_is_you(self, participant: Participant) -> bool:
        return bool(participant.user_id == self.context["user_id"])


class HandSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    table = serializers.IntegerField(source="table_id")
    variant = VariantField()
    options = serializers.SerializerMethodField()
    dealer = serializers.IntegerField()
    multiplier = serializers.IntegerField(allow_null=True, help_text="Null if for points alone.")
    fee = serializers.IntegerField()
    dealt_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField()
    players = ParticipantSerializer(source="participants", many=True)

    def get_options(self, hand: Hand) -> dict[str, Any]:
        return asdict(hand.rules)


class Hands(generics.GenericAPIView[Participant]):
    @extend_schema(
        tags=["hands"],
        operation_id="hands_list",
        summary="Your settled hands, newest first",
        responses=HandSerializer(many=True),
    )
    def get(self, request: PlayerRequest) -> Response:
        # Paged by the player's own rows, which an index keeps in order.
        played = request.user.participations.filter(hand__status=Hand.Status.SETTLED)
        rows = played.select_related("hand").prefetch_related(_players("hand__participants"))
        hands = [row.hand for row in self.paginate_queryset(rows) or ()]
        context = {"user_id": request.user.pk}
        return self.get_paginated_response(HandSerializer(hands, many=True, context=context).data)


@extend_schema(tags=["hands"], summary="A settled hand", responses=HandSerializer)
class HandView(APIView):
    def get(self, request: PlayerRequest, hand_id: int) -> Response:
        """For its players and for staff."""
        hands = _settled(request).prefetch_related(_players("participants"))
        hand = get_object_or_404(hands, pk=hand_id)
        return Response(HandSerializer(hand, context={"user_id": request.user.pk}).data)


@extend_schema(tags=["hands"], summary="A settled hand's record", responses=OpenApiTypes.OBJECT)
class Record(APIView):
    def get(self, request: PlayerRequest, hand_id: int) -> Response:
        """In the form of docs/records.md, which `zhaniao replay` reads."""
        hand = get_object_or_404(_settled(request).select_related("record"), pk=hand_id)
        download = content_disposition_header(True, f"hand-{hand.pk}.json")
        return Response(hand.record.data, headers={"Content-Disposition": str(download)})


def _settled(request: PlayerRequest) -> QuerySet[Hand]:
    return hands_open_to(request.user).filter(status=Hand.Status.SETTLED)


def _players(relation: str) -> "Prefetch[str]":
    return Prefetch(relation, Participant.objects.select_related("user"))


urlpatterns = [
    path("hands/", Hands.as_view(), name="hands"),
    path("hands/<int:hand_id>/", HandView.as_view(), name="hand"),
    path("hands/<int:hand_id>/record/", Record.as_view(), name="record"),
]
