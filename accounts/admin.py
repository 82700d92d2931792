from typing import Any

import allauth.account.admin
from django.contrib import admin, messages
from django.contrib.auth import admin as auth
from django.contrib.auth.forms import UserChangeForm
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from accounts import resets, services
from accounts.fields import OptionalEmailField
from accounts.models import User
from accounts.nicknames import NicknameField

POWERS = ["is_staff", "is_superuser", "groups"]

# An account has one address, in its own row, so allauth's table of them stays empty.
admin.site.unregister(allauth.account.admin.EmailAddress)


class UserForm(UserChangeForm):  # type: ignore[type-arg]
    nickname = NicknameField()
    email = OptionalEmailField()

    def clean_nickname(self) -> Any:
        nickname = self.cleaned_data["nickname"]
        if User.objects.named_like(nickname).exclude(pk=self.instance.pk).exists():
            raise ValidationError(services.NICKNAME_TAKEN)
        return nickname


@admin.register(User)
class UserAdmin(auth.UserAdmin):  # type: ignore[type-arg]
    form = UserForm
    actions = ["issue_reset_link"]
    list_display = ["username", "nickname", "is_guest", "is_staff", "date_joined"]
    list_filter = ["is_guest", "is_staff", "is_active"]
    search_fields = ["username", "nickname"]
    ordering = ["-date_joined"]
    readonly_fields = ["is_guest", "last_login", "date_joined", "deleted_at"]
    fieldsets = [
        (None, {"fields": ["username", "password", "nickname", "avatar", "email", "is_guest"]}),
        (_("Permissions"), {"fields": ["is_active", *POWERS]}),
        (_("Dates"), {"fields": ["last_login", "date_joined", "deleted_at"]}),
    ]

    def get_readonly_fields(self, request: Any, obj: User | None = None) -> list[str]:
        return [*self.readonly_fields, *([] if request.user.is_superuser else POWERS)]

    def has_change_permission(self, request: Any, obj: User | None = None) -> bool:
        """Setting another's password or e-mail address is as good as a reset link."""
        if obj and (obj.deleted_at or not request.user.may_manage(obj)):
            return False
        return super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False  # the ledger refers to every account

    def has_reset_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.issue_reset_link")

    @admin.action(description=_("Issue a password reset link"), permissions=["reset"])
    def issue_reset_link(self, request: Any, chosen: QuerySet[User]) -> HttpResponse | None:
        try:
            if chosen.count() != 1:
                raise ValidationError(_("Choose one player at a time."))
            player = chosen.get()
            link = resets.issue_link(request.user, player)
        except ValidationError as error:
            self.message_user(request, error.message, messages.ERROR)
            return None
        self.log_change(request, player, str(_("Issued a password reset link.")))
        context = {"title": _("Password reset link"), "player": player, "link": link}
        return TemplateResponse(
            request, "accounts/reset_link.html", self.admin_site.each_context(request) | context
        )
