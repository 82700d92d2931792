from django.db.models import Prefetch, prefetch_related_objects
from django.http import Http404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, status
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.authentication import PlayerRequest
from accounts.api.errors import Conflict, for_api
from accounts.api.paging import NewestFirst
from games.history import access, replays, search
from games.history.api import serializers
from games.history.coaching import hints, reviews
from games.history.forms import SearchForm
from games.history.models import Played, Venue
from games.history.statistics import statistics
from games.rooms.catalogue import GAMES
from games.tables.models import Participant

_ROOM = OpenApiParameter("room", enum=Venue.values)
_SEARCH = [
    OpenApiParameter("variant", enum=list(GAMES)),
    OpenApiParameter("since", OpenApiTypes.DATE, description="The first day, in China's time."),
    OpenApiParameter("until", OpenApiTypes.DATE, description="The last day."),
]
_KEY = OpenApiParameter("key", description="That of a hand which somebody has shared with you.")


@for_api.register
def _no_decision(error: hints.NoDecisionError) -> Exception:
    return Conflict(str(error), "not_due")


class _NewestHandFirst(NewestFirst):
    ordering = "-hand_id"


class Hands(generics.GenericAPIView[Played]):
    pagination_class = _NewestHandFirst

    @extend_schema(
        tags=["hands"],
        operation_id="hands_list",
        summary="Your settled hands, newest first",
        parameters=[*_SEARCH, _ROOM],
        responses=serializers.HandSerializer(many=True),
    )
    def get(self, request: PlayerRequest) -> Response:
        rows = SearchForm(request.GET).search().hands(request.user).select_related("hand")
        hands = [row.hand for row in self.paginate_queryset(rows) or ()]
        prefetch_related_objects(hands, _players())
        shown = serializers.HandSerializer(hands, many=True, context={"user_id": request.user.pk})
        return self.get_paginated_response(shown.data)


class Matches(generics.GenericAPIView[Played]):
    pagination_class = _NewestHandFirst

    @extend_schema(
        tags=["hands"],
        summary="Your friend matches, newest first",
        parameters=_SEARCH,
        responses=serializers.PlayedMatchSerializer(many=True),
    )
    def get(self, request: PlayerRequest) -> Response:
        rows = SearchForm(request.GET).search().openings(request.user)
        found = search.matches(self.paginate_queryset(rows) or ())
        return self.get_paginated_response(serializers.PlayedMatchSerializer(found, many=True).data)


@extend_schema(
    tags=["hands"],
    summary="Your statistics",
    parameters=[*_SEARCH, _ROOM],
    responses=serializers.StatisticsSerializer,
)
class StatisticsView(APIView):
    def get(self, request: PlayerRequest) -> Response:
        """Each rate is a share of all the hands found, and null if there are none."""
        figures = statistics(request.user, SearchForm(request.GET).search())
        return Response(serializers.StatisticsSerializer(figures).data)


@extend_schema(
    tags=["hands"],
    summary="A settled hand",
    parameters=[_KEY],
    responses=serializers.HandSerializer,
)
class HandView(APIView):
    def get(self, request: PlayerRequest, hand_id: int) -> Response:
        """For its players, for staff, and for those with its key."""
        hand = access.settled(request, hand_id).hand
        prefetch_related_objects([hand], _players())
        return Response(serializers.HandSerializer(hand, context={"user_id": request.user.pk}).data)


@extend_schema(
    tags=["hands"],
    summary="A settled hand's record",
    parameters=[_KEY],
    responses=OpenApiTypes.OBJECT,
)
class Record(APIView):
    def get(self, request: PlayerRequest, hand_id: int) -> Response:
        """In the form of docs/records.md, which `zhaniao replay` reads."""
        hand = access.settled(request, hand_id).hand
        return Response(hand.record.data, headers=replays.as_download(hand))


@extend_schema(
    tags=["hands"],
    summary="The coach's review of a settled hand",
    parameters=[_KEY, OpenApiParameter("seat", int, description="By default your own.")],
    responses=serializers.ReviewSerializer,
)
class ReviewView(APIView):
    def get(self, request: PlayerRequest, hand_id: int) -> Response:
        visit = access.settled(request, hand_id)
        if (player := visit.seat(request.GET.get("seat"))) is None:
            raise Http404
        review = {"seat": player.position, "remarks": reviews.review(visit.hand, player.position)}
        return Response(serializers.ReviewSerializer(review).data)


@extend_schema(tags=["hands"], request=None)
class ShareView(APIView):
    @extend_schema(summary="Share a hand that you played", responses=serializers.ShareSerializer)
    def post(self, request: PlayerRequest, hand_id: int) -> Response:
        """Sharing it again gives the same key."""
        return Response(
            serializers.ShareSerializer(access.share(access.settled(request, hand_id))).data
        )

    @extend_schema(summary="Stop sharing it", responses={204: None})
    def delete(self, request: PlayerRequest, hand_id: int) -> Response:
        access.unshare(access.settled(request, hand_id))
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema(tags=["play"], summary="A hint", responses=serializers.HintSerializer)
class HintView(APIView):
    def get(self, request: PlayerRequest) -> Response:
        """For your open decision, at a practice table and nowhere else."""
        return Response(serializers.HintSerializer(hints.hint(request.user.pk)).data)


def _players() -> "Prefetch[str]":
    return Prefetch("participants", Participant.objects.select_related("user"))
