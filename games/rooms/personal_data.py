from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.privacy import deleting
from games.rooms import queue


@receiver(deleting)
def drop_ticket(user: User, **_: Any) -> None:
    queue.cancel(user.pk)
