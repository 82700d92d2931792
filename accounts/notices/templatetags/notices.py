from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse

from accounts.door.models import Maintenance
from accounts.notices.models import Notice
from accounts.notices.services import unread_announcements

register = template.Library()

MOST_SHOWN = 3


@register.inclusion_tag("moderation/notices.html")
def notices(request: HttpRequest) -> dict[str, Any]:
    """Each text, with the address that marks it as read, if the visitor can."""
    user_id, maintenance = request.user.pk, Maintenance.current()
    news = [(maintenance.notice, "")] if maintenance.is_on else []
    if user_id:
        own = Notice.objects.filter(user=user_id).order_by("pk")[:MOST_SHOWN]
        news += [(str(notice), reverse("read_notice", args=[notice.pk])) for notice in own]
    for announcement in unread_announcements(user_id)[:MOST_SHOWN]:
        url = reverse("read_announcement", args=[announcement.pk]) if user_id else ""
        news.append((announcement.text, url))
    return {"news": news, "here": request.get_full_path()}
