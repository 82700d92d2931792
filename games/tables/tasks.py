from celery import shared_task
from django.utils import timezone

from games.tables.models import ChatLine


@shared_task
def forget_old_chat() -> None:
    ChatLine.objects.filter(said_at__lt=timezone.now() - ChatLine.KEPT_FOR).delete()
