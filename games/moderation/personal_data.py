from collections.abc import Iterable
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.privacy import deleting, exported


@exported
def reports_filed(user: User) -> Iterable[Any]:
    return user.reports_filed.values("opened_at", "hand", "reason", "note", "status", "verdict")


@receiver(deleting)
def forget_words(user: User, **_: Any) -> None:
    user.quoted_lines.all().delete()
    user.reports.update(nickname="")
    user.reports_filed.update(note="")
