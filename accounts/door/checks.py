"""Whether an account may play and talk. Services ask, so that pages and the API agree."""

from collections.abc import Collection, Iterable
from typing import Literal, TypeAlias

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from accounts import sql
from accounts.door.models import Door, Maintenance, Newcomer
from accounts.models import User
from accounts.sanctions.checks import has_blocked_word, muted, refuse_if_shut_out, shut_out_among

Cause: TypeAlias = Literal["not_admitted", "members_only", "maintenance"]


class DoorError(PermissionDenied):
    """The message is for the player."""

    def __init__(self, code: Cause, message: str) -> None:
        super().__init__(message)
        self.code = code


def waiting_outside(user_id: int, door: Door | None = None) -> Newcomer | None:
    is_open = (door or Door.current()).mode == Door.Mode.OPEN
    return None if is_open else next(iter(_newcomer(user_id)), None)


def check_player(user_id: int, *, for_gold: bool = False) -> None:
    """Raises `ShutOutError` or `DoorError`, unless the account may come to a table."""
    refuse_if_shut_out(user_id)
    door = Door.current()
    if waiting_outside(user_id, door):
        raise DoorError("not_admitted", _("This site is for its club. Ask to be let in first."))
    if for_gold and _guests_without_gold([user_id], door):
        raise DoorError("members_only", _("Gold rooms are for players who have signed up."))


def check_dealing() -> None:
    if (maintenance := Maintenance.current()).is_on:
        raise DoorError("maintenance", maintenance.notice)


def kept_from_gold(user_ids: Collection[int]) -> set[int]:
    """Of those who already have a ticket or a seat, whoever may no longer be dealt in."""
    return shut_out_among(user_ids) | _guests_without_gold(user_ids, Door.current())


def objection_to_saying(user_id: int, text: str) -> str | None:
    """Why the player may not say this, in the language that is active."""
    if mute := muted(user_id):
        return str(mute.notice)
    if not Door.current().guests_chat and User.objects.filter(pk=user_id, is_guest=True).exists():
        return _("Chat is for players who have signed up.")
    if text and has_blocked_word(text):
        return _("That has a word that is not allowed, and was not sent.")
    return None


def _guests_without_gold(user_ids: Collection[int], door: Door) -> set[int]:
    if door.guests_play_for_gold:
        return set()
    return set(User.objects.filter(pk__in=user_ids, is_guest=True).values_list("pk", flat=True))


@sql.prepared
def _newcomer(user_id: int) -> Iterable[Newcomer]:
    return Newcomer.objects.filter(user=user_id, user__is_staff=False)
