from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.api.serializers import PersonSerializer
from games.mahjong.errors import MalformedError
from games.mahjong.variants import rules_for
from games.rooms.api import VariantField
from games.rooms.friends import scores, seating
from games.rooms.friends.forms import DEFAULT_TERMS, HAND_COUNTS, TIMERS
from games.rooms.friends.models import Ballot, FriendRoom, SeatClaim
from games.rooms.models import BotLevel
from games.tables.api import TableSerializer
from games.tables.models import Seat


class LevelSerializer(serializers.Serializer[Any]):
    level = serializers.ChoiceField(BotLevel.choices, default=BotLevel.NORMAL.value)


class PracticeSerializer(LevelSerializer):
    variant = VariantField()


class TermsSerializer(serializers.Serializer[Any]):
    variant = VariantField()
    options = serializers.DictField(default=dict, help_text="Those left out have their defaults.")
    size = serializers.IntegerField(default=DEFAULT_TERMS["size"], min_value=2, max_value=4)
    hands = serializers.ChoiceField(HAND_COUNTS, default=DEFAULT_TERMS["hands"])
    timer = serializers.ChoiceField(
        TIMERS, default=DEFAULT_TERMS["timer"], allow_null=True, help_text="In seconds."
    )
    allows_watching = serializers.BooleanField(default=False)

    def validate(self, terms: dict[str, Any]) -> dict[str, Any]:
        try:
            rules = rules_for(terms["variant"], terms["options"])
        except MalformedError as error:
            message = gettext(error.message) % error.params
            raise serializers.ValidationError({"options": message}) from None
        if terms["size"] not in rules.table_sizes:
            message = gettext("This game cannot be played by so few.")
            raise serializers.ValidationError({"size": message})
        return terms | {"options": asdict(rules)}


class RoomSeatSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    position = serializers.IntegerField()
    player = PersonSerializer(source="user", allow_null=True)
    bot = serializers.CharField(allow_blank=True, help_text="A bot's level; blank for a person.")
    is_you = serializers.SerializerMethodField()
    is_host = serializers.SerializerMethodField()
    is_ready = serializers.BooleanField()
    is_present = serializers.BooleanField(help_text="Whether their socket is open.")

    def get_is_you(self, seat: Seat) -> bool:
        return bool(seat.user_id == self.context["user_id"])

    def get_is_host(self, seat: Seat) -> bool:
        return seat.user_id == seat.table.friends.host_id


class BallotSerializer(serializers.Serializer[Ballot]):
    position = serializers.IntegerField()
    agrees = serializers.BooleanField()


class ClaimSerializer(serializers.Serializer[SeatClaim]):
    id = serializers.IntegerField(source="pk")
    player = PersonSerializer(source="user")
    position = serializers.IntegerField()
    is_granted = serializers.BooleanField()


class TallySerializer(serializers.Serializer[scores.Tally]):
    player = PersonSerializer(source="player.user", allow_null=True)
    points = serializers.ListField(child=serializers.IntegerField(), help_text="Hand by hand.")
    total = serializers.IntegerField()


class MatchSerializer(serializers.Serializer[Any]):
    table = TableSerializer(source="room.table")
    scores = TallySerializer(many=True, help_text="By seat, over the settled hands.")
    vote_closes_at = serializers.DateTimeField(source="room.vote_closes_at", allow_null=True)
    ballots = BallotSerializer(source="room.ballots", many=True)
    claims = ClaimSerializer(many=True)


class FriendRoomSerializer(serializers.Serializer[FriendRoom]):
    """Needs the reader's `user_id` in its context."""

    code = serializers.CharField()
    variant = VariantField()
    options = serializers.DictField()
    size = serializers.IntegerField(source="table.size")
    hands = serializers.IntegerField()
    timer = serializers.IntegerField(allow_null=True)
    allows_watching = serializers.BooleanField()
    has_started = serializers.BooleanField()
    ending = serializers.ChoiceField(FriendRoom.Ending.choices, allow_blank=True)
    seats = serializers.SerializerMethodField()
    match = serializers.SerializerMethodField(help_text="Null unless you play or watch here.")

    @extend_schema_field(RoomSeatSerializer(many=True))
    def get_seats(self, room: FriendRoom) -> Any:
        seats = room.table.seats.select_related("user")
        return RoomSeatSerializer(seats, many=True, context=self.context).data

    @extend_schema_field(MatchSerializer(allow_null=True))
    def get_match(self, room: FriendRoom) -> Any:
        if not seating.is_member(room, self.context["user_id"]):
            return None
        claims = room.claims.select_related("user")
        match = {"room": room, "scores": scores.tallies(room.table), "claims": claims}
        return MatchSerializer(match).data


class ReadySerializer(serializers.Serializer[Any]):
    ready = serializers.BooleanField(default=True)


class SeatIdSerializer(serializers.Serializer[Any]):
    seat_id = serializers.IntegerField(help_text="A seat's `id`, which outlasts its position.")


class PositionSerializer(serializers.Serializer[Any]):
    position = serializers.IntegerField(min_value=0, max_value=3)


class VoteSerializer(serializers.Serializer[Any]):
    agrees = serializers.BooleanField()


class JudgementSerializer(serializers.Serializer[Any]):
    claim_id = serializers.IntegerField(min_value=0, max_value=2**31)
    granted = serializers.BooleanField()
