"""Questions about an account. Each is one indexed query, and none is cached."""

from collections.abc import Collection, Iterable
from datetime import datetime

from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import sql
from accounts.models import User
from accounts.nicknames import runs
from accounts.sanctions.models import BlockedWord, Sanction


class ShutOutError(PermissionDenied):
    """The account is suspended or banned. The message is for the player."""

    def __init__(self, sanction: Sanction) -> None:
        super().__init__(str(sanction.notice))
        self.sanction = sanction


def shut_out(user_id: int) -> Sanction | None:
    """The suspension or ban that keeps this account out longest, with `reason` and `ends_at`."""
    return next(iter(_shutting_out([user_id], timezone.now())), None)


def shut_out_among(user_ids: Collection[int]) -> set[int]:
    return {sanction.user_id for sanction in _shutting_out(user_ids, timezone.now())}


def muted(user_id: int) -> Sanction | None:
    return Sanction.objects.filter(user=user_id, kind=Sanction.Kind.MUTE).in_force().longest()


def refuse_if_shut_out(user_id: int) -> None:
    if sanction := shut_out(user_id):
        raise ShutOutError(sanction)


def refuse_browser_of_shut_out(browser: str | None) -> None:
    """For a new account, which would otherwise be one tap away from any ban."""
    used_here = Sanction.objects.filter(user__browsers__browser=browser)
    if browser and (sanction := used_here.shutting_out().longest()):
        raise ShutOutError(sanction)


def has_blocked_word(text: str) -> bool:
    blocked = set(BlockedWord.objects.values_list("key", flat=True))
    return bool(blocked) and not blocked.isdisjoint(runs(text))


def check_new_nickname(user: User, nickname: str) -> None:
    if nickname == user.nickname:
        return
    if forced := user.sanctions.filter(kind=Sanction.Kind.RENAME).in_force().longest():
        raise ValidationError(str(forced.notice), code="locked")
    if has_blocked_word(nickname):
        raise ValidationError(_("This nickname has a word that is not allowed."), code="blocked")


@sql.prepared
def _shutting_out(user_ids: Collection[int], at: datetime) -> Iterable[Sanction]:
    return Sanction.objects.filter(user__in=user_ids).shutting_out(at).longest_first()
