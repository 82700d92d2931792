from django import template
from django.conf import settings

from zhaniao.backups.daily import Status, schedule

register = template.Library()


@register.simple_tag
def backup_status() -> Status | None:
    """None on PostgreSQL, which its own tools back up."""
    return None if settings.DATABASE_URL else schedule.status()
