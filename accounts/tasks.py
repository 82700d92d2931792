from celery import shared_task
from django.utils import timezone

from accounts.models import MoveCode
from accounts.sessions import SessionStore


@shared_task
def clear_expired() -> None:
    SessionStore.clear_expired()
    MoveCode.objects.filter(expires_at__lt=timezone.now()).delete()
