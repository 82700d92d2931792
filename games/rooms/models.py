from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import sql
from games.rooms.catalogue import GAMES, game_choices
from games.tables.models import Table

GOLD = "gold"
"""`Table.host` for the tables of gold rooms."""
TABLE_SIZE = 4


class BotLevel(models.TextChoices):
    EASY = "easy", pgettext_lazy("bot level", "Easy")
    NORMAL = "normal", pgettext_lazy("bot level", "Normal")
    STRONG = "strong", pgettext_lazy("bot level", "Strong")


class Room(models.Model):
    class Tier(models.IntegerChoices):
        NOVICE = 1, _("Novice")
        BEGINNER = 2, _("Beginner")
        INTERMEDIATE = 3, _("Intermediate")
        ADVANCED = 4, _("Advanced")

    variant = models.CharField(_("game"), max_length=16, choices=game_choices)
    tier = models.PositiveSmallIntegerField(_("room"), choices=Tier)
    min_gold = models.PositiveBigIntegerField(_("least gold to enter"))
    max_gold = models.PositiveBigIntegerField(_("most gold to enter"), null=True, blank=True)
    fee = models.PositiveBigIntegerField(_("table fee"))
    bot = models.CharField(_("bots"), max_length=8, choices=BotLevel, blank=True)
    """The level of the bots that fill its tables; blank for none."""
    bot_wait_seconds = models.PositiveSmallIntegerField(_("seconds before bots sit"), default=8)
    step_down_seconds = models.PositiveSmallIntegerField(
        _("seconds before the room below is offered"), null=True, blank=True
    )
    turn_seconds = models.PositiveSmallIntegerField(_("seconds for a turn"), default=15)
    claim_seconds = models.PositiveSmallIntegerField(_("seconds for a claim"), default=8)

    class Meta:
        ordering = ["tier"]
        verbose_name = _("gold room")
        verbose_name_plural = _("gold rooms")
        constraints = [
            models.UniqueConstraint(fields=["variant", "tier"], name="one_room_a_tier"),
            models.CheckConstraint(
                condition=models.Q(fee__lte=models.F("min_gold")), name="fee_is_affordable"
            ),
        ]

    def __str__(self) -> str:
        return f"{GAMES[self.variant].name} · {self.get_tier_display()}"

    def get_absolute_url(self) -> str:
        return reverse("lobby", query={"variant": self.variant})

    @cached_property
    def scale(self) -> "list[MultiplierStep]":
        """Its steps, lowest first."""
        return _steps_of(self.pk)

    @property
    def multipliers(self) -> list[int]:
        return [step.multiplier for step in self.scale]

    @property
    def is_floating(self) -> bool:
        return len(self.multipliers) > 1

    def multiplier_for(self, gold: int) -> int:
        """The highest step that this much gold reaches."""
        first, *higher = self.scale
        return [first, *(step for step in higher if step.from_gold <= gold)][-1].multiplier


class MultiplierStep(models.Model):
    """A room with one step has a fixed multiplier; with more, it floats."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="steps", db_index=False)
    from_gold = models.PositiveBigIntegerField(_("from this much gold"))
    multiplier = models.PositiveBigIntegerField(_("multiplier"))

    class Meta:
        ordering = ["from_gold"]
        constraints = [
            models.UniqueConstraint(
                fields=["room", "from_gold"],
                name="one_step",
                violation_error_message=_("Two steps start from the same gold."),
            )
        ]

    def __str__(self) -> str:
        return f"×{self.multiplier}"


@sql.prepared
def _steps_of(room_id: int) -> Iterable[MultiplierStep]:
    return MultiplierStep.objects.filter(room=room_id)


class TicketQuerySet(models.QuerySet["Ticket"]):
    def attended(self) -> "TicketQuerySet":
        return self.filter(seen_at__gte=timezone.now() - Ticket.AWAY_AFTER)


class Ticket(models.Model):
    """A place in a room's queue. It is passed over while its holder is away."""

    AWAY_AFTER = timedelta(seconds=5)
    DROPPED_AFTER = timedelta(seconds=60)

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="ticket"
    )
    room = models.ForeignKey(Room, models.CASCADE, related_name="tickets")
    taken_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)

    objects = TicketQuerySet.as_manager()

    def __str__(self) -> str:
        return f"ticket of user {self.pk}"

    @property
    def waited(self) -> int:
        return int((timezone.now() - self.taken_at).total_seconds())

    def room_below(self) -> Room | None:
        """On offer after a long wait, so that winning never locks anybody out."""
        patience = self.room.step_down_seconds
        if patience is None or self.waited < patience:
            return None
        return Room.objects.filter(variant=self.room.variant, tier__lt=self.room.tier).last()


class Waiver(models.Model):
    """Lets a player into a room over its upper limit, for as long as they keep playing there."""

    LASTS = timedelta(minutes=30)

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    room = models.ForeignKey(Room, models.CASCADE, related_name="waivers")
    used_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"waiver of user {self.pk}"


class GoldTable(models.Model):
    """Which room a table is in."""

    table = models.OneToOneField(Table, models.PROTECT, primary_key=True, related_name="gold")
    room = models.ForeignKey(Room, models.PROTECT, related_name="tables")

    def __str__(self) -> str:
        return f"table {self.pk} in room {self.room_id}"
