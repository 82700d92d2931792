from collections.abc import Iterable
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.privacy import deleting, exported


@exported
def sanctions(user: User) -> Iterable[Any]:
    return user.sanctions.values("kind", "reason", "issued_at", "ends_at", "lifted_at")


@receiver(deleting)
def forget_former_names(user: User, **_: Any) -> None:
    user.sanctions.update(former_nickname="")
