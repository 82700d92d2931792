"""Imposing and lifting sanctions."""

from contextlib import suppress
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import nicknames
from accounts.models import User
from accounts.notices.models import Notice
from accounts.notices.services import tell
from accounts.sanctions.models import Sanction
from accounts.services import rename
from accounts.wallets import ledger
from games.moderation import log
from games.rooms import queue
from games.rooms.friends import matches, seating
from games.rooms.friends.models import FRIENDS, FriendRoom, SeatClaim
from games.tables import services as tables
from games.tables.models import Table

DOUBLE_CLICK = timedelta(seconds=10)


def may_sanction(staff: User, player: User) -> bool:
    return staff != player and staff.may_manage(player) and not player.deleted_at


@transaction.atomic
def impose(
    staff: User,
    player: User,
    kind: Sanction.Kind,
    reason: str,
    lasts: timedelta | None = None,
    nickname: str = "",
) -> Sanction:
    """With no `lasts`, it is until lifted. A rename with no `nickname` gives a random one."""
    _check_authority(staff, player)
    if kind in Sanction.SHUTTING_OUT:
        _remove_from_play(player.pk)
    ledger.lock([player.pk])
    now = timezone.now()
    same = player.sanctions.filter(kind=kind, reason=reason, issued_at__gt=now - DOUBLE_CLICK)
    if first_click := same.in_force().first():
        return first_click
    ends_at = now + lasts if lasts else None
    sanction = Sanction(user=player, kind=kind, reason=reason, ends_at=ends_at)
    if kind == Sanction.Kind.RENAME:
        sanction.former_nickname = player.nickname
        _force_rename(player, nickname)
    sanction.save()
    if kind not in Sanction.SHUTTING_OUT:  # those take the place of every page
        sanction.notice.save()
    log.record(staff, log.Kind.SANCTION, reason, player.pk, sanction)
    return sanction


@transaction.atomic
def lift(staff: User, sanction: Sanction, reason: str) -> None:
    _check_authority(staff, sanction.user)
    if not Sanction.objects.filter(pk=sanction.pk).in_force().update(lifted_at=timezone.now()):
        raise ValidationError(_("This sanction is no longer in force."))
    sanction.user.notices.filter(kind=sanction.kind, reason=sanction.reason).delete()
    tell([sanction.user_id], Notice.Kind.LIFTED, reason)
    log.record(staff, log.Kind.LIFT, reason, sanction.user_id, sanction)


def _check_authority(staff: User, player: User) -> None:
    if not may_sanction(staff, player):
        raise ValidationError(_("Nobody judges their own case, and only an owner judges staff."))


def _force_rename(player: User, nickname: str) -> None:
    earlier = player.sanctions.filter(kind=Sanction.Kind.RENAME).in_force()
    earlier.update(lifted_at=timezone.now())
    while not nickname or (nickname == player.nickname):
        drawn = nicknames.random_nickname(digits=7)
        nickname = "" if User.objects.named_like(drawn).exists() else drawn
    rename(player, nickname)
    if table := Table.objects.seating(player.pk):
        tables.touch(table.pk)


def _remove_from_play(user_id: int) -> None:
    """A seat that cannot be given up goes to auto play."""
    for room_id in FriendRoom.objects.filter(onlookers=user_id).values_list("pk", flat=True):
        FriendRoom(pk=room_id).onlookers.remove(user_id)
        tables.touch(room_id)
    table = Table.objects.seating(user_id)
    if table and table.host == FRIENDS and not table.hand:
        with suppress(matches.RoomError):  # it has just started
            seating.leave(table.pk, user_id)
    try:
        tables.make_free(user_id)
    except tables.AlreadySeatedError as seated:
        tables.leave(seated.table.pk, user_id)  # again, in case of a deal meanwhile
    queue.cancel(user_id)
    SeatClaim.objects.filter(user=user_id).delete()
