"""Admission, maintenance, announcements and blocked words."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.door.models import Door, Maintenance
from accounts.door.services import plain_code
from accounts.lookalikes import skeleton
from accounts.notices.models import Announcement
from accounts.sanctions.models import BlockedWord
from games.moderation.admin.base import SettingsAdmin, SettingsForm, SingletonAdmin, deletion

SHORTEST_CODE = 6


class DoorForm(SettingsForm):
    def clean(self) -> None:
        is_short = len(plain_code(self.cleaned_data.get("code", ""))) < SHORTEST_CODE
        if is_short and self.cleaned_data.get("mode") == Door.Mode.CODE:
            message = _("A club code needs at least %(least)d characters.")
            self.add_error("code", message % {"least": SHORTEST_CODE})


@admin.register(Door)
class DoorAdmin(SingletonAdmin):
    form = DoorForm
    unlogged_values = ["code"]


@admin.register(Maintenance)
class MaintenanceAdmin(SingletonAdmin):
    pass


class AnnouncementForm(SettingsForm):
    def clean_ends_at(self) -> Any:
        if self.instance.pk is None and self.cleaned_data["ends_at"] <= timezone.now():
            raise ValidationError(_("This has already passed."))
        return self.cleaned_data["ends_at"]


@admin.register(Announcement)
class AnnouncementAdmin(SettingsAdmin):
    form = AnnouncementForm
    views = ["changelist", "add", "change"]
    deeds = [deletion("notices.delete_announcement")]
    list_display = ["text", "posted_at", "ends_at"]
    formfield_overrides = {
        models.CharField: {"widget": forms.Textarea({"rows": 3})},
        models.DateTimeField: {
            "form_class": forms.DateTimeField,
            "widget": forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        },
    }


class BlockedWordForm(SettingsForm):
    def clean_word(self) -> Any:
        if not (key := skeleton(self.cleaned_data["word"])):
            raise ValidationError(_("A word needs a letter, a digit or an emoji."))
        if BlockedWord.objects.filter(key=key).exclude(pk=self.instance.pk).exists():
            raise ValidationError(_("This word, or one that looks like it, is already blocked."))
        return self.cleaned_data["word"]


@admin.register(BlockedWord)
class BlockedWordAdmin(SettingsAdmin):
    form = BlockedWordForm
    views = ["changelist", "add", "change"]
    deeds = [deletion("sanctions.delete_blockedword")]
    list_display = ["word"]
