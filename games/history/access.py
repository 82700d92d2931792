"""Who may see which hands."""

from django.db.models import QuerySet

from accounts.models import User
from games.tables.models import Hand


def hands_open_to(user: User) -> QuerySet[Hand]:
    """A hand is for its players and for staff. Its tiles stay secret until it is settled."""
    return Hand.objects.all() if user.is_staff else Hand.objects.filter(participants__user=user)
