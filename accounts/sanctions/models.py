from datetime import datetime
from typing import Any

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.lookalikes import skeleton
from accounts.models import User
from accounts.notices.models import LONGEST_REASON, Notice


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def in_force(self, at: datetime | None = None) -> "SanctionQuerySet":
        return self.filter(Q(ends_at=None) | Q(ends_at__gt=at or timezone.now()), lifted_at=None)

    def shutting_out(self, at: datetime | None = None) -> "SanctionQuerySet":
        return self.in_force(at).filter(kind__in=Sanction.SHUTTING_OUT)

    def longest_first(self) -> "SanctionQuerySet":
        return self.order_by(F("ends_at").desc(nulls_first=True), "-pk")

    def longest(self) -> "Sanction | None":
        return self.longest_first().first()


class Sanction(models.Model):
    class Kind(models.TextChoices):
        WARNING = "warning", pgettext_lazy("sanction", "Warning")
        MUTE = "mute", pgettext_lazy("sanction", "Mute")
        RENAME = "rename", pgettext_lazy("sanction", "Rename")
        SUSPENSION = "suspension", pgettext_lazy("sanction", "Suspension")
        BAN = "ban", pgettext_lazy("sanction", "Ban")

    SHUTTING_OUT = (Kind.SUSPENSION, Kind.BAN)

    user = models.ForeignKey(
        User, models.PROTECT, related_name="sanctions", verbose_name=_("player")
    )
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    reason = models.CharField(_("reason"), max_length=LONGEST_REASON)
    former_nickname = models.TextField(blank=True)
    issued_at = models.DateTimeField(_("issued"), default=timezone.now, db_index=True)
    ends_at = models.DateTimeField(_("ends"), null=True)
    """None when it lasts until it is lifted."""
    lifted_at = models.DateTimeField(_("lifted"), null=True)

    objects = SanctionQuerySet.as_manager()

    class Meta:
        verbose_name = _("sanction")
        verbose_name_plural = _("sanctions")

    def __str__(self) -> str:
        return f"{self.get_kind_display()} #{self.pk}"

    @property
    def is_in_force(self) -> bool:
        end: datetime | None = self.ends_at
        return self.lifted_at is None and (end is None or end > timezone.now())

    @property
    def notice(self) -> Notice:
        """As text, it tells the player what, why and until when, in their language."""
        return Notice(user_id=self.user_id, kind=self.kind, reason=self.reason, until=self.ends_at)


class BlockedWord(models.Model):
    """Refused in nicknames and in chat, however it is disguised."""

    word = models.CharField(_("word"), max_length=20)
    key = models.TextField(unique=True, editable=False)

    class Meta:
        verbose_name = _("blocked word")
        verbose_name_plural = _("blocked words")

    def __str__(self) -> str:
        return self.word

    def save(self, **options: Any) -> None:
        self.key = skeleton(self.word)
        super().save(**options)
