from typing import Any

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import sql
from accounts.models import User


class Door(models.Model):
    """Who is let in. There is at most one row."""

    class Mode(models.TextChoices):
        OPEN = "open", _("Open to everybody")
        CODE = "code", _("Newcomers need the club code")
        APPROVAL = "approval", _("Newcomers need staff’s approval")

    mode = models.CharField(
        _("who may play"),
        max_length=8,
        choices=Mode,
        default=Mode.OPEN,
        help_text=_("Accounts that are already in stay in."),
    )
    code = models.CharField(
        _("club code"),
        max_length=40,
        blank=True,
        help_text=_("Change it after a ban, since the banned player knows it."),
    )
    guests_play_for_gold = models.BooleanField(_("guests may enter gold rooms"), default=True)
    guests_chat = models.BooleanField(_("guests may chat"), default=True)

    class Meta:
        verbose_name = verbose_name_plural = _("admission")
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_door")]

    def __str__(self) -> str:
        return self.get_mode_display()

    def save(self, **options: Any) -> None:
        super().save(**options)
        if self.mode == self.Mode.OPEN:  # so that closing it again shuts nobody out
            Newcomer.objects.all().delete()

    @classmethod
    def current(cls) -> "Door":
        return sql.only_row(cls)


class Newcomer(models.Model):
    """An account that was made while the site was not open, and has not been let in yet."""

    user = models.OneToOneField(
        User, models.CASCADE, primary_key=True, related_name="newcomer", verbose_name=_("player")
    )
    introduction = models.CharField(_("introduction"), max_length=100, blank=True)
    asked_at = models.DateTimeField(_("asked"), null=True, db_index=True)
    refusal = models.TextField(blank=True)
    """Why staff said no, if they have."""

    class Meta:
        verbose_name = _("request to join")
        verbose_name_plural = _("requests to join")

    def __str__(self) -> str:
        return str(self.user)


class Maintenance(models.Model):
    """While it is on, no hand is dealt. There is at most one row."""

    is_on = models.BooleanField(
        _("stop new deals"), default=False, help_text=_("Hands in play go on to their end.")
    )
    message = models.CharField(_("message to players"), max_length=200, blank=True)

    class Meta:
        verbose_name = verbose_name_plural = _("maintenance")
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_maintenance_switch")]

    def __str__(self) -> str:
        return gettext("Deals are stopped") if self.is_on else gettext("Dealing as usual")

    @classmethod
    def current(cls) -> "Maintenance":
        return sql.only_row(cls)

    @property
    def notice(self) -> str:
        stopped = gettext("The site is under maintenance. No new hands are dealt for now.")
        return f"{stopped} {self.message}".strip()
