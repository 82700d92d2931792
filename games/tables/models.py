import json
import secrets
from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.functions import Now
from django.urls import reverse
from django.utils import timezone

from accounts import sql
from accounts.wallets.append_only import append_only
from games.mahjong.rules import Rules
from games.mahjong.variants import rules_for
from games.tables.messages import LONGEST_LINE
from games.tables.phrases import PHRASES

_PERSON_OR_BOT = Q(user__isnull=False, bot="") | Q(user=None) & ~Q(bot="")


def new_seed() -> str:
    return secrets.token_hex(32)


class CompactEncoder(json.JSONEncoder):
    """Records are half of the database, and spaces would be a tenth of them."""

    item_separator, key_separator = ",", ":"


class LeaseManager(models.Manager["Lease"]):
    def running(self) -> models.QuerySet["Lease"]:
        return self.filter(ends_at__gt=Now())


class Lease(models.Model):
    """A server process's proof of life. When it ends, others take over the process's tables."""

    holder = models.CharField(max_length=16, primary_key=True)
    ends_at = models.DateTimeField()

    objects = LeaseManager()

    def __str__(self) -> str:
        return f"lease of {self.holder}"


class TableManager(models.Manager["Table"]):
    def seating(self, user_id: int | None) -> "Table | None":
        """The table at which this account has its seat, if any."""
        if user_id is None:
            return None
        return next(iter(_seating(user_id)), None)


@sql.prepared
def _seating(user_id: int) -> "Iterable[Table]":
    return Table.objects.filter(seats__user=user_id).select_related("hand")


class Table(models.Model):
    """Outlives its hands. While it is open, one process holds it in memory."""

    host = models.CharField(max_length=16)
    """The kind of `Host` that decides what comes next."""
    size = models.PositiveSmallIntegerField()
    is_open = models.BooleanField(default=True)
    hand = models.OneToOneField("Hand", models.PROTECT, null=True, related_name="+")
    """The one in play, or else the last."""
    version = models.PositiveIntegerField(default=0)
    """Goes up with every change that the process holding the table must read."""
    epoch = models.PositiveIntegerField(default=0)
    """Goes up when a process takes the table over, which bars the last one from its journal."""
    holder = models.CharField(max_length=16, blank=True)
    """The `Lease` of the process that last took it over."""
    resumed_at = models.DateTimeField(null=True)
    """When it last came back after a crash or a pause."""

    objects = TableManager()

    class Meta:
        indexes = [models.Index(fields=["host"], condition=Q(is_open=True), name="open_tables")]

    def __str__(self) -> str:
        return f"table {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def socket_path(self) -> str:
        return f"/ws{self.get_absolute_url()}"

    @property
    def is_playing(self) -> bool:
        return self.hand is not None and self.hand.status == Hand.Status.PLAYING

    @property
    def is_idle(self) -> bool:
        """Whether no hand is in play or waiting to be settled."""
        return self.hand is None or self.hand.status not in Hand.UNSETTLED


class Seat(models.Model):
    """Who sits at a table now. An account has at most one."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    position = models.PositiveSmallIntegerField()
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seat"
    )
    bot = models.CharField(max_length=8, blank=True)
    is_present = models.BooleanField(default=False)
    is_ready = models.BooleanField(default=False)
    is_leaving = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["table", "position"], name="one_to_a_seat"),
            models.CheckConstraint(condition=_PERSON_OR_BOT, name="seat_has_person_or_bot"),
        ]

    def __str__(self) -> str:
        return f"seat {self.position} at table {self.table_id}"

    def participant(self, **gold: int) -> "Participant":
        return Participant(position=self.position, user_id=self.user_id, bot=self.bot, **gold)


class Hand(models.Model):
    """A hand and the terms that it was dealt under."""

    class Status(models.TextChoices):
        PLAYING = "playing"
        ENDED = "ended"
        SETTLED = "settled"
        VOID = "void"

    UNSETTLED = (Status.PLAYING, Status.ENDED)

    table = models.ForeignKey(Table, models.PROTECT, related_name="hands")
    status = models.CharField(max_length=8, choices=Status, default=Status.PLAYING, db_index=True)
    variant = models.CharField(max_length=16)
    options = models.JSONField()
    dealer = models.PositiveSmallIntegerField()
    seed = models.CharField(max_length=64, default=new_seed)
    """Secret until the hand ends."""
    turn_seconds = models.PositiveSmallIntegerField(null=True)
    claim_seconds = models.PositiveSmallIntegerField(null=True)
    multiplier = models.PositiveBigIntegerField(null=True)
    """None when the hand is for points alone."""
    fee = models.PositiveBigIntegerField(default=0)
    daily_cap = models.PositiveBigIntegerField(default=0)
    dealt_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    next_dealer = models.PositiveSmallIntegerField(null=True)

    def __str__(self) -> str:
        return f"hand {self.pk}"

    @property
    def rules(self) -> Rules:
        return rules_for(self.variant, self.options)

    @property
    def reference(self) -> str:
        """What the ledger knows this hand by."""
        return f"hand:{self.pk}"


class Participant(models.Model):
    """Who played a hand, for what stake, and once it is settled, with what result."""

    class Outcome(models.TextChoices):
        SELF_DRAW = "self_draw"
        WIN = "win"
        DEAL_IN = "deal_in"

    hand = models.ForeignKey(Hand, models.PROTECT, related_name="participants", db_index=False)
    position = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="participations"
    )
    bot = models.CharField(max_length=8, blank=True)
    stake = models.PositiveBigIntegerField(default=0)
    today = models.BigIntegerField(default=0)
    """Their net result of play that day, before this hand."""
    outcome = models.CharField(max_length=9, choices=Outcome, blank=True)
    points = models.IntegerField(default=0)
    gain = models.BigIntegerField(default=0)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["hand", "position"], name="one_to_a_position"),
            models.CheckConstraint(condition=_PERSON_OR_BOT, name="participant_is_person_or_bot"),
        ]

    def __str__(self) -> str:
        return f"seat {self.position} of hand {self.hand_id}"


class JournalEntry(models.Model):
    """One move of a hand that is not yet settled."""

    pk = models.CompositePrimaryKey("hand", "sequence")
    hand = models.ForeignKey(Hand, models.PROTECT, related_name="journal", db_index=False)
    sequence = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    text = models.CharField(max_length=80)
    cause = models.CharField(max_length=8)

    def __str__(self) -> str:
        return f"move {self.sequence} of hand {self.hand_id}"


@append_only
class HandRecord(models.Model):
    """A settled hand's journal, folded into the form of docs/records.md. It never changes."""

    hand = models.OneToOneField(Hand, models.PROTECT, primary_key=True, related_name="record")
    data = models.JSONField(encoder=CompactEncoder)

    def __str__(self) -> str:
        return f"record of hand {self.pk}"


class ChatLine(models.Model):
    """Something said at a table. It is kept only so that a report can quote it."""

    KEPT_FOR = timedelta(days=7)

    table = models.ForeignKey(Table, models.CASCADE, related_name="chat")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="chat_lines")
    phrase = models.CharField(max_length=16, blank=True)
    text = models.CharField(max_length=LONGEST_LINE, blank=True)
    said_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.text or str(PHRASES[self.phrase])
