"""What a player has yet to read."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils import timezone

from accounts.notices.models import Announcement, Notice


def tell(user_ids: Iterable[int], kind: Notice.Kind, reason: str) -> None:
    Notice.objects.bulk_create(Notice(user_id=user, kind=kind, reason=reason) for user in user_ids)


def unread_announcements(user_id: int | None) -> QuerySet[Announcement]:
    current = Announcement.objects.filter(ends_at__gt=timezone.now()).order_by("pk")
    return current if user_id is None else current.exclude(readers=user_id)


def read_notice(user_id: int, notice_id: int) -> None:
    Notice.objects.filter(user=user_id, pk=notice_id).delete()


def read_announcement(user_id: int, announcement_id: int) -> None:
    if announcement := Announcement.objects.filter(pk=announcement_id).first():
        announcement.readers.add(user_id)
