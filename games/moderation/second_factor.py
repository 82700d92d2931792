"""Staff's authenticator apps and recovery codes, as django-otp keeps them."""

from typing import Any

import django_otp
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django_otp.plugins.otp_static.models import StaticDevice, StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts.models import User
from games.moderation import log

RECOVERY_CODES = 8


def is_on(user: User) -> bool:
    return bool(TOTPDevice.objects.filter(user=user, confirmed=True).exists())


def is_owed(request: Any) -> bool:
    """Whether this session has yet to give a code, by whichever page it logged in."""
    if not is_on(request.user):
        return False
    proven = request.session.get(django_otp.DEVICE_ID_SESSION_KEY)
    return all(each.persistent_id != proven for each in django_otp.devices_for_user(request.user))


def prove(request: HttpRequest, code: str) -> bool:
    """Each wrong code doubles the wait before another is looked at, and none works twice."""
    is_from_app = code.isdecimal() and len(code) == 6
    devices = (TOTPDevice if is_from_app else StaticDevice).objects.devices_for_user(request.user)
    for device in devices.filter(confirmed=True):
        if django_otp.verify_token(request.user, device.persistent_id, code):
            request.session.cycle_key()
            django_otp.login(request, device)
            return True
    return False


def draft_device(user: User) -> Any:
    drafts = TOTPDevice.objects.filter(user=user, confirmed=False)
    return drafts.first() or drafts.create(user=user, name="app", confirmed=False)


@transaction.atomic
def turn_on(request: Any, code: str) -> list[str]:
    """The recovery codes, or none if the code is wrong."""
    device = draft_device(request.user)
    if not device.verify_token(code):
        return []
    device.confirmed = True
    device.save()
    django_otp.login(request, device)
    recovery = StaticDevice.objects.create(user=request.user, name="recovery")
    codes = [StaticToken.random_token() for _code in range(RECOVERY_CODES)]
    StaticToken.objects.bulk_create(StaticToken(device=recovery, token=each) for each in codes)
    log.record(request.user, log.Kind.FACTOR_ON, _("Their own choice"), request.user.pk)
    return codes


@transaction.atomic
def turn_off(staff: User, user: User, reason: str) -> None:
    if staff != user and not staff.is_superuser:
        raise ValidationError(_("Only an owner can do that for somebody else."))
    for device in django_otp.devices_for_user(user, confirmed=None):
        device.delete()
    log.record(staff, log.Kind.FACTOR_OFF, reason, user.pk)
