"""What a player has yet to read."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Exists, OuterRef

from accounts import sql
from accounts.notices.models import Announcement, Notice

MOST_SHOWN = 3


def tell(user_ids: Iterable[int], kind: Notice.Kind, reason: str) -> None:
    Notice.objects.bulk_create(Notice(user_id=user, kind=kind, reason=reason) for user in user_ids)


@sql.prepared
def first_notices(user_id: int) -> Iterable[Notice]:
    return Notice.objects.filter(user=user_id).order_by("pk")[:MOST_SHOWN]


@sql.prepared
def first_announcements(user_id: int | None, at: datetime) -> Iterable[Announcement]:
    """Of those that are current and unread. A visitor with no account has read none."""
    read = Announcement.readers.through.objects.filter(announcement=OuterRef("pk"), user=user_id)
    return Announcement.objects.filter(~Exists(read), ends_at__gt=at).order_by("pk")[:MOST_SHOWN]


def read_notice(user_id: int, notice_id: int) -> None:
    Notice.objects.filter(user=user_id, pk=notice_id).delete()


def read_announcement(user_id: int, announcement_id: int) -> None:
    if announcement := Announcement.objects.filter(pk=announcement_id).first():
        announcement.readers.add(user_id)
