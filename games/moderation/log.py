"""The staff log. Every service that staff call writes to it, in the same transaction."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import User
from games.moderation.models import StaffAction

Kind = StaffAction.Kind


def record(
    staff: User, kind: Kind, reason: str, player_id: int | None = None, details: object = ""
) -> None:
    if not reason.strip():
        raise ValidationError(_("Give a reason."))
    StaffAction.objects.create(
        staff=staff, kind=kind, reason=reason, player_id=player_id, details=str(details)
    )
