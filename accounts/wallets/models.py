from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts import sql
from accounts.wallets.append_only import append_only


class Policy(models.Model):
    """The site's figures for gold. There is at most one row."""

    welcome_grant = models.PositiveBigIntegerField(_("gold for a new account"), default=20_000)
    daily_cap = models.PositiveBigIntegerField(_("daily cap"), default=200_000_000)
    check_in_grant = models.PositiveBigIntegerField(_("gold for a check-in"), default=2_000)
    check_in_step = models.PositiveBigIntegerField(_("more for each day in a row"), default=500)
    check_in_ceiling = models.PositiveBigIntegerField(_("most for a check-in"), default=5_000)
    relief_grant = models.PositiveBigIntegerField(_("gold for relief"), default=3_000)
    relief_under = models.PositiveBigIntegerField(_("relief when under"), default=1_000)
    reliefs_a_day = models.PositiveSmallIntegerField(_("reliefs a day"), default=3)

    class Meta:
        verbose_name = verbose_name_plural = _("grants and the daily cap")
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_gold_policy")]

    def __str__(self) -> str:
        return str(_("Gold"))

    @classmethod
    def current(cls) -> "Policy":
        return sql.only_row(cls)

    def check_in_gold(self, days_in_a_row: int) -> int:
        gold = self.check_in_grant + self.check_in_step * (days_in_a_row - 1)
        return min(gold, self.check_in_ceiling)


class Title(models.Model):
    """A step of the ladder. As text, it is its name in the reader's language."""

    from_gold = models.PositiveBigIntegerField(_("from this much gold"), unique=True)
    chinese = models.CharField(_("Chinese name"), max_length=6)
    english = models.CharField(_("English name"), max_length=16)

    class Meta:
        ordering = ["from_gold"]
        verbose_name = _("player’s title")
        verbose_name_plural = _("players’ titles")

    def __str__(self) -> str:
        return self.english if get_language() == "en" else self.chinese


class Wallet(models.Model):
    owner = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.PROTECT, primary_key=True, related_name="wallet"
    )
    balance = models.PositiveBigIntegerField(default=0)
    held = models.PositiveBigIntegerField(default=0)
    """The sum of its holds, here so that the database can refuse to spend them."""
    checked_in_on = models.DateField(null=True)
    streak = models.PositiveIntegerField(default=0)
    """The days in a row with a check-in, up to `checked_in_on`."""

    class Meta:
        indexes = [models.Index(fields=["-balance", "owner"], name="richest_first")]
        constraints = [
            models.CheckConstraint(condition=Q(held__lte=F("balance")), name="holds_are_covered"),
        ]

    def __str__(self) -> str:
        return f"wallet {self.pk}"

    @property
    def available(self) -> int:
        return self.balance - self.held


class Hold(models.Model):
    """Gold that nothing can debit until it is released."""

    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="holds")
    reference = models.CharField(max_length=64)
    amount = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reference", "wallet"], name="one_hold")]

    def __str__(self) -> str:
        return f"{self.amount} for {self.reference}"


class House(models.TextChoices):
    """The other side of every player's entry. They keep no balance, so nothing waits on them."""

    GRANTS = "grants", _("grants")
    FEES = "fees", _("fees")
    BOTS = "bots", _("bots")


@append_only
class Posting(models.Model):
    """Entries that sum to zero. What it is for is its key, so it cannot be made twice."""

    class Kind(models.TextChoices):
        WELCOME = "welcome", _("Welcome gift")
        CHECK_IN = "check_in", _("Daily check-in")
        RELIEF = "relief", _("Relief")
        ADJUSTMENT = "adjustment", _("Adjustment by staff")
        FEE = "fee", _("Table fee")
        REFUND = "refund", _("Fee refunded")
        PLAY = "play", _("Result of a hand")
        REVERSAL = "reversal", _("Result reversed by staff")

    kind = models.CharField(max_length=16, choices=Kind)
    reference = models.CharField(max_length=64)
    posted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["posted_at"], name="postings_by_time")]
        constraints = [models.UniqueConstraint(fields=["reference", "kind"], name="posted_once")]

    def __str__(self) -> str:
        return f"{self.kind} for {self.reference}"

    @property
    def hand_id(self) -> int | None:
        subject, _colon, number = self.reference.partition(":")
        return int(number) if subject == "hand" else None


@append_only
class Entry(models.Model):
    posting = models.ForeignKey(Posting, models.PROTECT, related_name="entries")
    wallet = models.ForeignKey(
        Wallet, models.PROTECT, null=True, related_name="entries", db_index=False
    )
    house = models.CharField(max_length=8, choices=House, blank=True)
    amount = models.BigIntegerField()
    balance = models.PositiveBigIntegerField(null=True)
    """The wallet's, after this entry."""
    day = models.DateField(null=True)
    """The site's day whose result of play this counts towards, if any."""

    class Meta:
        indexes = [
            models.Index(fields=["wallet", "id"], name="entries_of_a_wallet"),
            models.Index(
                fields=["wallet", "day"], condition=Q(day__isnull=False), name="entries_of_a_day"
            ),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(wallet__isnull=False, house="") | Q(wallet=None) & ~Q(house=""),
                name="entry_has_one_account",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.amount:+} to {self.house or self.wallet_id}"


class DailyResult(models.Model):
    """A player's net result of play on one of the site's days, which the daily cap limits."""

    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="days", db_index=False)
    day = models.DateField()
    net = models.BigIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["day", "-net", "wallet"], name="best_of_the_day")]
        constraints = [models.UniqueConstraint(fields=["wallet", "day"], name="one_result_a_day")]

    def __str__(self) -> str:
        return f"{self.net:+} on {self.day}"


class WeeklyResult(models.Model):
    """The sum of a week's daily results, kept so that its leaderboard can be read off an index."""

    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="weeks", db_index=False)
    monday = models.DateField()
    net = models.BigIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["monday", "-net", "wallet"], name="best_of_the_week")]
        constraints = [
            models.UniqueConstraint(fields=["wallet", "monday"], name="one_result_a_week")
        ]

    def __str__(self) -> str:
        return f"{self.net:+} in the week of {self.monday}"
