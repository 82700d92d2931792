from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Policy(models.Model):
    """The site's figures for gold. There is at most one row."""

    welcome_grant = models.PositiveBigIntegerField(_("gold for a new account"), default=20_000)
    daily_cap = models.PositiveBigIntegerField(_("daily cap"), default=200_000_000)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_gold_policy")]

    def __str__(self) -> str:
        return str(_("Gold"))

    @classmethod
    def current(cls) -> "Policy":
        return cls.objects.first() or cls(id=1)


class Wallet(models.Model):
    owner = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.PROTECT, primary_key=True, related_name="wallet"
    )
    balance = models.PositiveBigIntegerField(default=0)
    held = models.PositiveBigIntegerField(default=0)
    """The sum of its holds, here so that the database can refuse to spend them."""

    class Meta:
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


class Posting(models.Model):
    """Entries that sum to zero. What it is for is its key, so it cannot be made twice."""

    class Kind(models.TextChoices):
        WELCOME = "welcome", _("Welcome gift")
        FEE = "fee", _("Table fee")
        PLAY = "play", _("Result of a hand")

    kind = models.CharField(max_length=16, choices=Kind)
    reference = models.CharField(max_length=64)
    posted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reference", "kind"], name="posted_once")]

    def __str__(self) -> str:
        return f"{self.kind} for {self.reference}"


class Entry(models.Model):
    posting = models.ForeignKey(Posting, models.PROTECT, related_name="entries")
    wallet = models.ForeignKey(Wallet, models.PROTECT, null=True, related_name="entries")
    house = models.CharField(max_length=8, choices=House, blank=True)
    amount = models.BigIntegerField()
    balance = models.PositiveBigIntegerField(null=True)
    """The wallet's, after this entry."""

    class Meta:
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
        constraints = [models.UniqueConstraint(fields=["wallet", "day"], name="one_result_a_day")]

    def __str__(self) -> str:
        return f"{self.net:+} on {self.day}"
