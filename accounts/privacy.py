"""A player's data: downloading it and deleting it.

Each app adds its part in a module named `personal_data`, which is imported at start-up.
"""

import json
import secrets
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import nicknames
from accounts.models import User

Section = Callable[[User], Iterable[Any]]
PROFILE = ("id", "username", "nickname", "email", "avatar", "language", "is_guest", "date_joined")

deleting = Signal()
"""Sent with `user` inside the deletion's transaction. A `ValidationError` refuses and undoes it."""

_sections: dict[str, Section] = {}
_json = partial(json.dumps, cls=DjangoJSONEncoder, ensure_ascii=False)


def exported(section: Section) -> Section:
    """The rows that the function yields join the download, as a list under its name."""
    _sections[section.__name__] = section
    return section


@exported
def browsers(user: User) -> Iterable[Any]:
    return user.browsers.values("browser", "first_seen")


@exported
def tokens(user: User) -> Iterable[Any]:
    return user.tokens.values("name", "created_at", "used_at")


def export(user: User) -> Iterator[str]:
    """One JSON document, a row at a time."""
    profile = {name: getattr(user, name) for name in (*PROFILE, "last_login", "table_settings")}
    yield f'{{"account": {_json(profile)}'
    for name, section in _sections.items():
        yield f",\n{_json(name)}: ["
        for index, row in enumerate(section(user)):
            yield f"{',' if index else ''}\n{_json(row)}"
        yield "]"
    yield "}\n"


@transaction.atomic
def delete_account(user: User) -> None:
    """Blank the account. Its row stays, since the ledger and other players' hands refer to it."""
    if user.is_superuser:
        owners = User.objects.select_for_update().filter(is_superuser=True, is_active=True)
        if [owner.pk for owner in owners.order_by("pk")] == [user.pk]:
            raise ValidationError(_("You are the only owner. Make someone else a superuser first."))
    deleting.send(User, user=user)
    blank = User(
        pk=user.pk,
        username=f"deleted-{secrets.token_hex(8)}",
        nickname=nicknames.DELETED,
        is_active=False,
        date_joined=user.date_joined,
        deleted_at=timezone.now(),
    )
    blank.set_unusable_password()
    blank.save(force_update=True)
    blank.groups.clear()
    blank.user_permissions.clear()
    blank.browsers.all().delete()
    blank.log_out_everywhere()
    about_users = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User))
    about_users.filter(object_id=str(user.pk)).update(object_repr=nicknames.DELETED)
