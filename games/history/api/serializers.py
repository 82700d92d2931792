from dataclasses import asdict
from typing import Any, get_args

from rest_framework import serializers

from accounts.api.serializers import PersonSerializer
from games.bots.advice import Goal, Why
from games.history.coaching import wording
from games.history.coaching.tips import Outlook, Tip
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


class ScoreSerializer(serializers.Serializer[Any]):
    position = serializers.IntegerField()
    player = PersonSerializer(source="user", allow_null=True)
    bot = serializers.CharField(allow_blank=True)
    is_you = serializers.BooleanField()
    points = serializers.IntegerField()


class PlayedMatchSerializer(serializers.Serializer[Any]):
    table = serializers.IntegerField(source="room.pk")
    variant = VariantField(source="room.variant")
    started_at = serializers.DateTimeField()
    hands = serializers.IntegerField(source="room.hands", help_text="As agreed.")
    played = serializers.IntegerField()
    ending = serializers.CharField(
        source="room.ending", allow_blank=True, help_text="Blank while it goes on."
    )
    scores = ScoreSerializer(many=True)


class BestSerializer(serializers.Serializer[Any]):
    hand = serializers.IntegerField()
    points = serializers.IntegerField()


class StatisticsSerializer(serializers.Serializer[Any]):
    hands = serializers.IntegerField()
    wins = serializers.IntegerField(help_text="Self-drawn ones too.")
    self_draws = serializers.IntegerField()
    deal_ins = serializers.IntegerField()
    points = serializers.IntegerField()
    gain = serializers.IntegerField(help_text="In gold, without fees.")
    win_rate = serializers.FloatField(allow_null=True)
    self_draw_rate = serializers.FloatField(allow_null=True)
    deal_in_rate = serializers.FloatField(allow_null=True)
    average_points = serializers.FloatField(allow_null=True)
    best = BestSerializer(allow_null=True, help_text="The win that brought the most points.")


class ShareSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="As `?key=`, it opens the hand's pages and routes.")
    path = serializers.CharField(source="url", help_text="Of the hand's page, with the key.")


class OutlookSerializer(serializers.Serializer[Any]):
    action = serializers.CharField()
    steps = serializers.IntegerField(help_text="To ready.")
    useful = serializers.SerializerMethodField(help_text="Tiles, each with its unseen copies.")

    def get_useful(self, outlook: Outlook) -> dict[str, int]:
        return dict(outlook.useful)


class TipSerializer(serializers.Serializer[Any]):
    action = serializers.CharField(help_text="What the coach would do.")
    why = serializers.ChoiceField(get_args(Why))
    goal = serializers.ChoiceField(get_args(Goal), help_text="What steps are counted towards.")
    advised = OutlookSerializer(allow_null=True)
    other = OutlookSerializer(allow_null=True, help_text="The move that it beats.")
    text = serializers.SerializerMethodField(help_text="The reason, for a person.")

    def get_text(self, tip: Tip) -> str:
        return wording.explain(tip)


class RemarkSerializer(serializers.Serializer[Any]):
    move = serializers.IntegerField(help_text="The index of the action in the record.")
    made = serializers.CharField()
    was_automatic = serializers.BooleanField(help_text="Made by a timeout or by auto play.")
    tip = TipSerializer()


class ReviewSerializer(serializers.Serializer[Any]):
    seat = serializers.IntegerField()
    remarks = RemarkSerializer(many=True)


class HintSerializer(serializers.Serializer[Any]):
    hand = serializers.IntegerField()
    decision = serializers.IntegerField(help_text="The number of the decision that it is for.")
    tip = TipSerializer()
