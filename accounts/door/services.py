"""How a newcomer gets in."""

import regex
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.door.models import Door, Newcomer
from accounts.fields import tidy


def plain_code(code: str) -> str:
    """Case, width, spaces and dashes make no difference."""
    return regex.sub(r"[\s\p{Pd}]", "", tidy(code))


def enter_with_code(user_id: int, code: str) -> bool:
    door = Door.current()
    fits = constant_time_compare(plain_code(code), plain_code(door.code))
    if is_admitted := fits and door.mode == Door.Mode.CODE:
        Newcomer.objects.filter(user=user_id).delete()
    return is_admitted


def ask_to_join(user_id: int, introduction: str) -> None:
    """Asking again changes the words, and keeps the place in the queue. A refusal is final."""
    request = Newcomer.objects.filter(user=user_id, refusal="")
    request.update(introduction=introduction)
    request.filter(asked_at=None).update(asked_at=timezone.now())
