from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User

LONGEST_REASON = 200


class Notice(models.Model):
    """News for one player, until they have read it. As text, it is in the reader's language."""

    class Kind(models.TextChoices):
        WARNING = "warning", _("Staff have warned you.")
        MUTE = "mute", _("You are muted.")
        RENAME = "rename", _("Staff have changed your nickname, and you cannot change it for now.")
        SUSPENSION = "suspension", _("Your account is suspended.")
        BAN = "ban", _("Your account is banned.")
        LIFTED = "lifted", _("Staff have lifted a sanction on you.")
        RESOLVED = "resolved", _("Staff have acted on your report. Thank you.")
        DISMISSED = "dismissed", _("Staff have looked at your report, and will take no action.")
        ADMITTED = "admitted", _("Staff have let you in. Welcome!")
        ADJUSTED = "adjusted", _("Staff have adjusted your gold.")
        REVERSED = "reversed", _("Staff have reversed the result of a hand that you played.")
        VOIDED = "voided", _("Staff have called off your hand. Any fee is refunded.")
        BROKEN = "broken", _("A fault in the site has voided your hand. Any fee is refunded.")
        FAULT = "fault", _("A fault in the site has closed a table. The server's log says more.")

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=10, choices=Kind)
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)
    until = models.DateTimeField(null=True)
    posted_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        parts = [self.get_kind_display()]
        if self.until:
            end = f"{timezone.localtime(self.until):%Y-%m-%d %H:%M}"
            parts.append(gettext("This ends at %(time)s.") % {"time": end})
        if self.reason:
            parts.append(gettext("Reason: %(reason)s") % {"reason": self.reason})
        return " ".join(parts)


def in_a_week() -> datetime:
    return (timezone.now() + timedelta(days=7)).replace(second=0, microsecond=0)


class Announcement(models.Model):
    """News for everybody. Each player sees it until they have read it, or until it ends."""

    text = models.CharField(_("text"), max_length=300)
    posted_at = models.DateTimeField(_("posted"), auto_now_add=True)
    ends_at = models.DateTimeField(_("shown until"), default=in_a_week, db_index=True)
    readers = models.ManyToManyField(User, related_name="announcements_read", editable=False)

    class Meta:
        verbose_name = _("announcement")
        verbose_name_plural = _("announcements")

    def __str__(self) -> str:
        return Truncator(self.text).chars(30)
