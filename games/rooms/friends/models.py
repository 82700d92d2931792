from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.mahjong.rules import Rules
from games.mahjong.variants import rules_for
from games.rooms.catalogue import GAMES, game_choices
from games.tables.models import Table

FRIENDS = "friends"
"""`Table.host` for these tables."""
TIME_TO_VOTE = timedelta(minutes=2)


class FriendRoom(models.Model):
    class Ending(models.TextChoices):
        FINISHED = "finished"
        DISSOLVED = "dissolved"
        ABANDONED = "abandoned"

    class News(models.TextChoices):
        VOTE_FAILED = "vote_failed"
        NEW_HOST = "new_host"
        SEAT_RETURNED = "seat_returned"

    table = models.OneToOneField(Table, models.PROTECT, primary_key=True, related_name="friends")
    code = models.CharField(max_length=6, null=True, unique=True)  # noqa: DJ001 (many have none)
    """None at a practice table, and from a while after the end, so that codes never run out."""
    founder = models.ForeignKey(User, models.PROTECT, related_name="rooms_founded")
    host = models.ForeignKey(User, models.PROTECT, related_name="+")
    variant = models.CharField(max_length=16, choices=game_choices)
    options = models.JSONField(default=dict)
    hands = models.PositiveSmallIntegerField(null=True)
    """None at a practice table, which goes on until its player leaves."""
    timer = models.PositiveSmallIntegerField(null=True)
    allows_watching = models.BooleanField(default=False)
    onlookers = models.ManyToManyField(User, related_name="+")
    removed = models.ManyToManyField(User, related_name="+")
    vote_opened_at = models.DateTimeField(null=True)
    news = models.CharField(max_length=16, choices=News, blank=True)
    news_about = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    news_at = models.DateTimeField(null=True)
    active_at = models.DateTimeField(default=timezone.now)
    ending = models.CharField(max_length=9, choices=Ending, blank=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        kind = _("Practice") if self.is_practice else _("Room %s") % (self.code or "")
        return f"{GAMES[self.variant].name} · {kind.strip()}"

    def get_absolute_url(self) -> str:
        """The invitation while there is one, so that sharing the page shares the room."""
        return (
            reverse("invitation", args=[self.code]) if self.code else self.table.get_absolute_url()
        )

    @property
    def rules(self) -> Rules:
        return rules_for(self.variant, self.options)

    @property
    def is_practice(self) -> bool:
        return self.hands is None

    @property
    def has_started(self) -> bool:
        return self.table.hand_id is not None

    @property
    def vote_closes_at(self) -> datetime | None:
        return self.vote_opened_at + TIME_TO_VOTE if self.vote_opened_at else None

    def announce(self, news: "FriendRoom.News", about: int | None = None) -> None:
        self.news, self.news_about_id, self.news_at = news, about, timezone.now()


class Ballot(models.Model):
    """A seat's answer in the open vote to dissolve."""

    room = models.ForeignKey(FriendRoom, models.CASCADE, related_name="ballots", db_index=False)
    position = models.PositiveSmallIntegerField()
    agrees = models.BooleanField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["room", "position"], name="one_ballot")]

    def __str__(self) -> str:
        return f"seat {self.position} says {'yes' if self.agrees else 'no'}"


class SeatClaim(models.Model):
    """Somebody on a new browser says that a disconnected player's seat is theirs."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    room = models.ForeignKey(FriendRoom, models.CASCADE, related_name="claims")
    position = models.PositiveSmallIntegerField()
    is_granted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"claim to seat {self.position}"
