"""Who is staff, and what each kind may do."""

from collections.abc import Collection
from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import resets
from accounts.models import User
from games.moderation import log

OWNERS = "owners"
"""No group: an owner is a superuser."""
NAMES = {
    "moderators": pgettext_lazy("role", "Moderator"),
    "operators": pgettext_lazy("role", "Operator"),
    OWNERS: pgettext_lazy("role", "Owner"),
}
_ALL_STAFF = {
    "accounts": "view_user",
    "moderation": "view_dealthand view_opentable view_ledgerentry view_staffaction",
    "notices": "add_announcement change_announcement delete_announcement",
}
_GROUPS = {
    "moderators": {
        "accounts": "issue_reset_link",
        "door": "change_door change_newcomer",
        "moderation": "change_report change_flag",
        "sanctions": "add_sanction change_sanction "
        "add_blockedword change_blockedword delete_blockedword",
    },
    "operators": {
        "audit": "view_audit",
        "door": "change_maintenance",
        "moderation": "add_ledgerentry change_opentable",
        "rooms": "change_room add_multiplierstep change_multiplierstep delete_multiplierstep",
        "wallets": "change_policy add_title change_title delete_title",
    },
}


def create_groups(**signal: Any) -> None:
    """Receives `post_migrate`, and brings the groups up to this version's permissions."""
    for app in apps.get_app_configs():  # those listed after this one have not had their turn
        create_permissions(app, verbosity=0, using=signal["using"])
    for name, own in _GROUPS.items():
        Group.objects.get_or_create(name=name)[0].permissions.set(
            Permission.objects.get(content_type__app_label=app, codename=codename)
            for app, codenames in [*_ALL_STAFF.items(), *own.items()]
            for codename in codenames.split()
        )


def roles_of(user: User) -> list[str]:
    groups = {group.name for group in user.groups.all()} if user.is_staff else set()
    return [role for role in NAMES if role in groups or (role == OWNERS and user.is_superuser)]


@transaction.atomic
def set_roles(owner: User, user: User, roles: Collection[str], reason: str) -> None:
    """Nobody changes their own, and the owners are locked, so that one always remains."""
    owners = User.objects.select_for_update().filter(is_superuser=True).order_by("pk")
    if owner not in owners or owner == user:
        raise ValidationError(_("Only another owner can change this account’s roles."))
    if user.is_guest or user.deleted_at:
        raise ValidationError(_("Staff need an account with a password. Ask them to sign up."))
    user.is_staff, user.is_superuser = bool(roles), OWNERS in roles
    user.save(update_fields=["is_staff", "is_superuser"])
    user.groups.set(Group.objects.filter(name__in=roles))
    names = ", ".join(str(NAMES[role]) for role in roles) or _("player")
    log.record(owner, log.Kind.ROLES, reason, user.pk, names)


def issue_reset_link(staff: User, user: User, reason: str) -> str:
    link = resets.issue_link(staff, user)
    log.record(staff, log.Kind.RESET_LINK, reason, user.pk)
    return link
