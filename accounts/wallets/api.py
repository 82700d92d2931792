"""The wallet, its statement, grants and leaderboards."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import generics, permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.authentication import PlayerRequest
from accounts.api.errors import Conflict
from accounts.api.serializers import PersonSerializer
from accounts.wallets import grants, leaderboards, statements
from accounts.wallets.daily import results_on
from accounts.wallets.models import Entry, Policy, Posting, Wallet
from accounts.wallets.titles import title_for


class CheckInSerializer(serializers.Serializer[grants.CheckIn]):
    is_claimed = serializers.BooleanField()
    days_in_a_row = serializers.IntegerField(help_text="Counting today.")
    gold = serializers.IntegerField()
    gold_tomorrow = serializers.IntegerField()


class ReliefSerializer(serializers.Serializer[grants.Relief]):
    gold = serializers.IntegerField()
    claims_left = serializers.SerializerMethodField()
    is_at_table = serializers.BooleanField(help_text="Relief waits until the hand is settled.")

    def get_claims_left(self, relief: grants.Relief) -> int:
        return len(relief.claims_left)


class WalletSerializer(serializers.Serializer[Any]):
    balance = serializers.IntegerField(source="wallet.balance")
    held = serializers.IntegerField(source="wallet.held", help_text="The stake of a hand in play.")
    title = serializers.CharField(allow_null=True)
    today = serializers.IntegerField(help_text="The net result of today's play.")
    daily_cap = serializers.IntegerField()
    check_in = CheckInSerializer()
    relief = ReliefSerializer(allow_null=True, help_text="Null while the balance is too high.")


class GrantSerializer(serializers.Serializer[Any]):
    granted = serializers.IntegerField()
    wallet = WalletSerializer()


class EntrySerializer(serializers.Serializer[Entry]):
    id = serializers.IntegerField()
    posted_at = serializers.DateTimeField(source="posting.posted_at")
    kind = serializers.ChoiceField(Posting.Kind.choices, source="posting.kind")
    hand = serializers.IntegerField(source="posting.hand_id", allow_null=True)
    amount = serializers.IntegerField()
    balance = serializers.IntegerField(help_text="After this entry.")


class PlaceSerializer(serializers.Serializer[leaderboards.Place]):
    number = serializers.IntegerField(
        allow_null=True, help_text=f"Null beyond {leaderboards.PLACES_COUNTED}."
    )
    player = PersonSerializer(source="wallet.owner")
    title = serializers.CharField(allow_null=True)
    score = serializers.IntegerField()


class LeaderboardSerializer(serializers.Serializer[leaderboards.Leaderboard]):
    top = PlaceSerializer(many=True)
    own = PlaceSerializer(allow_null=True)


@extend_schema(tags=["gold"], summary="Your wallet", responses=WalletSerializer)
class WalletView(APIView):
    def get(self, request: PlayerRequest) -> Response:
        return Response(WalletSerializer(_standing(request.user.pk)).data)


@extend_schema_view(get=extend_schema(tags=["gold"], summary="Your statement, newest first"))
class Statement(generics.ListAPIView[Entry]):
    request: PlayerRequest
    serializer_class = EntrySerializer

    def get_queryset(self) -> QuerySet[Entry]:
        return statements.entries_of(self.request.user.pk)


@extend_schema(tags=["gold"], summary="Check in", request=None, responses=GrantSerializer)
class CheckIn(APIView):
    def post(self, request: PlayerRequest) -> Response:
        """A second check-in on one day grants 0."""
        return _granted(request, grants.check_in(request.user.pk))


@extend_schema(tags=["gold"], summary="Claim relief", request=None, responses=GrantSerializer)
class Relief(APIView):
    def post(self, request: PlayerRequest) -> Response:
        """Refused with `not_due` unless the wallet offers it."""
        if not (gold := grants.claim_relief(request.user.pk)):
            raise Conflict(_("No relief is due now."), "not_due")
        return _granted(request, gold)


@extend_schema(
    tags=["gold"],
    summary="A leaderboard",
    parameters=[OpenApiParameter("name", location="path", enum=list(leaderboards.NAMES))],
    responses=LeaderboardSerializer,
)
class Leaderboard(APIView):
    permission_classes = [permissions.AllowAny]

    def get(self, request: Request, name: str) -> Response:
        if name not in leaderboards.NAMES:
            raise Http404
        return Response(LeaderboardSerializer(leaderboards.leaderboard(name, request.user.pk)).data)


def _standing(user_id: int) -> dict[str, Any]:
    wallet = Wallet.objects.get(pk=user_id)
    return {
        "wallet": wallet,
        "title": title_for(wallet.balance),
        "today": results_on(timezone.localdate(), [user_id])[user_id],
        "daily_cap": Policy.current().daily_cap,
        "check_in": grants.CheckIn.of(wallet),
        "relief": grants.Relief.of(wallet),
    }


def _granted(request: PlayerRequest, gold: int) -> Response:
    return Response(GrantSerializer({"granted": gold, "wallet": _standing(request.user.pk)}).data)


urlpatterns = [
    path("wallet/", WalletView.as_view(), name="wallet"),
    path("wallet/statement/", Statement.as_view(), name="statement"),
    path("wallet/check-in/", CheckIn.as_view(), name="check_in"),
    path("wallet/relief/", Relief.as_view(), name="relief"),
    path("leaderboards/<slug:name>/", Leaderboard.as_view(), name="leaderboard"),
]
