"""Codes that open a guest's account in another browser."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import MoveCode, User

DIGITS = 12
MINUTES = 10


def issue_code(guest: User) -> str:
    """A new code, in place of the guest's last."""
    code = f"{secrets.randbelow(10**DIGITS):0{DIGITS}d}"
    expires_at = timezone.now() + timedelta(minutes=MINUTES)
    MoveCode.objects.update_or_create(
        user=guest, defaults={"digest": _digest(code), "expires_at": expires_at}
    )
    return code


@transaction.atomic
def redeem_code(code: str) -> User | None:
    """The guest whose code this is, once, and only while they are still a guest."""
    live = MoveCode.objects.filter(digest=_digest(code), expires_at__gt=timezone.now())
    guest = User.objects.filter(pk__in=live.values("user"), is_guest=True, is_active=True).first()
    spent, _ = live.delete()
    return guest if spent else None


def _digest(code: str) -> str:
    return salted_hmac(__name__, code, algorithm="sha256").hexdigest()
