from collections.abc import Iterable
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.privacy import deleting, exported


@exported
def notices(user: User) -> Iterable[Any]:
    return user.notices.values("kind", "reason", "posted_at")


@receiver(deleting)
def forget_notices(user: User, **_: Any) -> None:
    user.notices.all().delete()
    user.announcements_read.clear()
