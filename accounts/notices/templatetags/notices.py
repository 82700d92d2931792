from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from accounts.door.models import Maintenance
from accounts.notices.services import first_announcements, first_notices

register = template.Library()


@register.inclusion_tag("moderation/notices.html")
def notices(request: HttpRequest) -> dict[str, Any]:
    """Each text, with the address that marks it as read, if the visitor can."""
    user_id, maintenance = request.user.pk, Maintenance.current()
    news = [(maintenance.notice, "")] if maintenance.is_on else []
    if user_id:
        own = first_notices(user_id)
        news += [(str(notice), reverse("read_notice", args=[notice.pk])) for notice in own]
    for announcement in first_announcements(user_id, timezone.now()):
        url = reverse("read_announcement", args=[announcement.pk]) if user_id else ""
        news.append((announcement.text, url))
    return {"news": news, "here": request.get_full_path()}
