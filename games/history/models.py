import secrets

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.tables.models import Hand, Participant


class Venue(models.TextChoices):
    """A kind of room. The gold ones have the names of `Room.Tier`."""

    NOVICE = "novice", _("Novice")
    BEGINNER = "beginner", _("Beginner")
    INTERMEDIATE = "intermediate", _("Intermediate")
    ADVANCED = "advanced", _("Advanced")
    FRIENDS = "friends", _("Friend rooms")
    PRACTICE = "practice", _("Practice")


class Played(models.Model):
    """A person's settled hand, with all that their lists go by."""

    user = models.ForeignKey(User, models.CASCADE, related_name="played", db_index=False)
    hand = models.ForeignKey(Hand, models.PROTECT, related_name="+", db_index=False)
    day = models.DateField()
    variant = models.CharField(max_length=16)
    room = models.CharField(max_length=12, choices=Venue)
    opens_match = models.BooleanField(default=False)
    """Whether it is their first hand of a friend match."""
    outcome = models.CharField(max_length=9, choices=Participant.Outcome, blank=True)
    points = models.IntegerField()
    gain = models.BigIntegerField()

    class Meta:
        # It has all that lists filter by, so only the rows shown are read from the table.
        indexes = [
            models.Index(
                name="played_by", fields=["user", "hand", "day", "variant", "room", "opens_match"]
            )
        ]

    def __str__(self) -> str:
        return f"hand {self.hand_id} of user {self.user_id}"


class Totals(models.Model):
    """Of a person's hands in one game and kind of room."""

    variant = models.CharField(max_length=16)
    room = models.CharField(max_length=12, choices=Venue)
    hands = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    self_draws = models.PositiveIntegerField(default=0)
    deal_ins = models.PositiveIntegerField(default=0)
    points = models.BigIntegerField(default=0)
    gain = models.BigIntegerField(default=0)
    best_points = models.IntegerField(default=0)
    best_hand = models.ForeignKey(Hand, models.PROTECT, null=True, related_name="+", db_index=False)
    """The win that brought the most points, and of equals the latest."""

    class Meta:
        abstract = True


class Tally(Totals):
    pk = models.CompositePrimaryKey("user", "variant", "room")
    user = models.ForeignKey(User, models.CASCADE, related_name="tallies", db_index=False)

    def __str__(self) -> str:
        return f"tally of user {self.user_id} in {self.variant}, {self.room}"


class DayTally(Totals):
    """On SQLite its table is WITHOUT ROWID, which a migration that rebuilds it must restore."""

    pk = models.CompositePrimaryKey("user", "day", "variant", "room")
    user = models.ForeignKey(User, models.CASCADE, related_name="day_tallies", db_index=False)
    day = models.DateField()
    first_hand = models.BigIntegerField()
    last_hand = models.BigIntegerField()

    def __str__(self) -> str:
        return f"tally of user {self.user_id} in {self.variant}, {self.room}, on {self.day}"


def new_key() -> str:
    return secrets.token_hex(12)


class Share(models.Model):
    """Opens a hand to whoever has its key. Hands' numbers can be guessed, and keys cannot."""

    hand = models.OneToOneField(Hand, models.CASCADE, primary_key=True, related_name="share")
    user = models.ForeignKey(User, models.CASCADE, related_name="shares")
    key = models.CharField(max_length=24, default=new_key)
    shared_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"share of hand {self.pk}"


class Review(models.Model):
    """What the coach made of one seat's play, in no language."""

    pk = models.CompositePrimaryKey("hand", "position")
    hand = models.ForeignKey(Hand, models.CASCADE, related_name="reviews", db_index=False)
    position = models.PositiveSmallIntegerField()
    data = models.JSONField()

    def __str__(self) -> str:
        return f"review of seat {self.position} in hand {self.hand_id}"
