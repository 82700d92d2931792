from collections.abc import Iterable
from typing import Any

from django.dispatch import receiver

from accounts.door.models import Newcomer
from accounts.models import User
from accounts.privacy import deleting, exported


@exported
def requests_to_join(user: User) -> Iterable[Any]:
    return Newcomer.objects.filter(user=user).values("introduction", "asked_at", "refusal")


@receiver(deleting)
def forget_request(user: User, **_: Any) -> None:
    Newcomer.objects.filter(user=user).delete()
