"""Questions about an account. Each is one indexed query, and none is cached."""

from django.core.exceptions import PermissionDenied

from accounts.sanctions.models import Sanction


class ShutOutError(PermissionDenied):
    """The account is suspended or banned. The message is for the player."""

    def __init__(self, sanction: Sanction) -> None:
        super().__init__(str(sanction.notice))
        self.sanction = sanction


def shut_out(user_id: int) -> Sanction | None:
    """The suspension or ban that keeps this account out longest, with `reason` and `ends_at`."""
    return Sanction.objects.filter(user=user_id).shutting_out().longest()


def muted(user_id: int) -> Sanction | None:
    return Sanction.objects.filter(user=user_id, kind=Sanction.Kind.MUTE).in_force().longest()


def refuse_if_shut_out(user_id: int) -> None:
    if sanction := shut_out(user_id):
        raise ShutOutError(sanction)
