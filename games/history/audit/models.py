from collections.abc import Sequence

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.history.audit.differences import Difference


class Audit(models.Model):
    """One run: how far it has come, and what it has found."""

    MOST_KEPT = 100

    day = models.DateField(null=True, unique=True)
    """Set for the daily run, so that there is only one."""
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    finished_at = models.DateTimeField(_("finished"), null=True)
    old = models.JSONField(default=dict)
    """For each check, the id up to which an earlier audit found its rows sound."""
    final = models.JSONField(default=dict)
    """For each check, the id up to which its rows could no longer change when this one began."""
    stage = models.PositiveSmallIntegerField(default=0)
    """How many of the checks are done."""
    cursor = models.BigIntegerField(null=True)
    """The last id that the check in hand has seen."""
    rows = models.PositiveBigIntegerField(_("rows checked"), default=0)
    difference_count = models.PositiveBigIntegerField(_("differences"), default=0)
    first_differences = models.JSONField(default=list)

    class Meta:
        verbose_name = _("audit")
        verbose_name_plural = _("audits")

    def __str__(self) -> str:
        return f"{timezone.localtime(self.started_at):%Y-%m-%d %H:%M}"

    @property
    def differences(self) -> list[Difference]:
        return [Difference(*stored) for stored in self.first_differences]

    def note(self, found: Sequence[Difference]) -> None:
        self.difference_count += len(found)
        self.first_differences += found[: self.MOST_KEPT - len(self.first_differences)]
