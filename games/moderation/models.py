from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.notices.models import LONGEST_REASON
from accounts.wallets.append_only import append_only
from accounts.wallets.models import Entry
from games.tables.models import Hand, Table
from games.tables.phrases import PHRASES


class Case(models.Model):
    """Something for staff to look at, and what they made of it."""

    class Status(models.TextChoices):
        OPEN = "open", pgettext_lazy("case", "Open")
        RESOLVED = "resolved", pgettext_lazy("case", "Resolved")
        DISMISSED = "dismissed", pgettext_lazy("case", "Dismissed")

    status = models.CharField(
        _("status"), max_length=9, choices=Status, default=Status.OPEN, db_index=True
    )
    opened_at = models.DateTimeField(_("time"), default=timezone.now)
    closed_at = models.DateTimeField(null=True)
    closed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    verdict = models.CharField(max_length=LONGEST_REASON, blank=True)

    class Meta:
        abstract = True

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN


class Report(Case):
    LONGEST_NOTE = 200

    class Reason(models.TextChoices):
        CHEATING = "cheating", pgettext_lazy("report", "Cheating")
        ABUSE = "abuse", pgettext_lazy("report", "Abuse")
        STALLING = "stalling", pgettext_lazy("report", "Stalling")
        NAME = "name", pgettext_lazy("report", "Offensive name")
        OTHER = "other", pgettext_lazy("report", "Other")

    reporter = models.ForeignKey(
        User, models.PROTECT, related_name="reports_filed", verbose_name=_("reporter")
    )
    accused = models.ForeignKey(
        User, models.PROTECT, related_name="reports", verbose_name=_("reported player")
    )
    nickname = models.TextField(blank=True)
    """The accused's, at the time."""
    table = models.ForeignKey(Table, models.PROTECT, related_name="+", db_index=False)
    hand = models.ForeignKey(Hand, models.PROTECT, null=True, related_name="+", db_index=False)
    reason = models.CharField(_("reason"), max_length=8, choices=Reason)
    note = models.CharField(_("note"), max_length=LONGEST_NOTE, blank=True)

    class Meta:
        verbose_name = pgettext_lazy("noun", "report")
        verbose_name_plural = pgettext_lazy("noun", "reports")

    def __str__(self) -> str:
        return gettext("Report #%(number)s") % {"number": self.pk}


class QuotedLine(models.Model):
    """A copy of a line of chat, which outlasts the week for which chat is kept."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="chat")
    user = models.ForeignKey(User, models.CASCADE, related_name="quoted_lines")
    phrase = models.CharField(max_length=16, blank=True)
    text = models.TextField(blank=True)
    said_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text or str(PHRASES[self.phrase])


class Flag(Case):
    """Two accounts that may be playing as one. It is a reason to look, and no proof."""

    class Kind(models.TextChoices):
        MEETINGS = "meetings", _("They meet unusually often")
        FEEDING = "feeding", _("Gold flows one way")
        BROWSER = "browser", _("They share a browser")

    kind = models.CharField(_("kind"), max_length=8, choices=Kind)
    first = models.ForeignKey(User, models.PROTECT, related_name="+", verbose_name=_("player"))
    """For feeding, the one who gives. Otherwise the older account."""
    second = models.ForeignKey(
        User, models.PROTECT, related_name="+", verbose_name=_("other player")
    )
    evidence = models.JSONField()

    class Meta:
        verbose_name = _("flagged pair")
        verbose_name_plural = _("flagged pairs")
        constraints = [
            models.UniqueConstraint(
                fields=["first", "second", "kind"], condition=Q(status="open"), name="one_open_flag"
            )
        ]

    def __str__(self) -> str:
        return gettext("Flag #%(number)s") % {"number": self.pk}


@append_only
class StaffAction(models.Model):
    """A line of the staff log. It names players by id, since it outlasts a deleted account."""

    class Kind(models.TextChoices):
        SANCTION = "sanction", _("Imposed a sanction")
        LIFT = "lift", _("Lifted a sanction")
        RESOLVE = "resolve", _("Resolved a case")
        DISMISS = "dismiss", _("Dismissed a case")
        ADMIT = "admit", _("Let a newcomer in")
        REFUSE = "refuse", _("Turned a newcomer away")
        RESET_LINK = "reset_link", _("Issued a password reset link")
        ROLES = "roles", _("Changed roles")
        FACTOR_ON = "factor_on", _("Turned on the second factor")
        FACTOR_OFF = "factor_off", _("Turned off the second factor")
        ADJUST = "adjust", _("Adjusted gold")
        REVERSE = "reverse", _("Reversed a settlement")
        VOID = "void", _("Voided a hand")
        ADD = "add", pgettext_lazy("staff log", "Added")
        CHANGE = "change", pgettext_lazy("staff log", "Changed")
        DELETE = "delete", pgettext_lazy("staff log", "Deleted")
        EXPORT = "export", pgettext_lazy("staff log", "Exported")

    done_at = models.DateTimeField(_("time"), default=timezone.now)
    staff = models.ForeignKey(User, models.PROTECT, related_name="+", verbose_name=_("staff"))
    kind = models.CharField(_("action"), max_length=10, choices=Kind)
    player = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", verbose_name=_("player")
    )
    details = models.TextField(_("details"), blank=True)
    reason = models.CharField(_("reason"), max_length=LONGEST_REASON)

    class Meta:
        verbose_name = verbose_name_plural = _("staff log")
        indexes = [models.Index(fields=["done_at"], name="actions_by_time")]
        constraints = [models.CheckConstraint(condition=~Q(reason=""), name="action_has_reason")]

    def __str__(self) -> str:
        return self.get_kind_display()


class HouseDay(models.Model):
    """The house's entries of one day, summed so that the front page need not."""

    day = models.DateField(primary_key=True)
    grants = models.BigIntegerField(default=0)
    fees = models.BigIntegerField(default=0)
    bots = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.day)


class Bookmark(models.Model):
    """The last id that a periodic task has dealt with."""

    task = models.CharField(max_length=16, primary_key=True)
    position = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.task} at {self.position}"

    @classmethod
    def lock(cls, task: str) -> "Bookmark":
        return cls.objects.select_for_update().get_or_create(task=task)[0]


# Other apps' rows, under the names and permissions that staff know them by.


class OpenTable(Table):
    class Meta:
        proxy = True
        verbose_name = _("live table")
        verbose_name_plural = _("live tables")

    def __str__(self) -> str:
        return gettext("Table #%(number)s") % {"number": self.pk}


class DealtHand(Hand):
    class Meta:
        proxy = True
        verbose_name = pgettext_lazy("deal", "hand")
        verbose_name_plural = pgettext_lazy("deal", "hands")

    def __str__(self) -> str:
        return gettext("Hand #%(number)s") % {"number": self.pk}


class LedgerEntry(Entry):
    class Meta:
        proxy = True
        verbose_name = verbose_name_plural = _("ledger")
