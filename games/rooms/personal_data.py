from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.privacy import deleting
from games.rooms import queue
from games.rooms.friends.models import SeatClaim


@receiver(deleting)
def stop_waiting_for_a_seat(user: User, **_: Any) -> None:
    queue.cancel(user.pk)
    SeatClaim.objects.filter(user=user).delete()
