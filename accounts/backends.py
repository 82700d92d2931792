"""Finding the account behind a session, which nearly every request and socket starts with."""

from collections.abc import Iterable

from allauth.account.auth_backends import AuthenticationBackend

from accounts import sql
from accounts.models import User


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, _with_id(user_id)), None)


@sql.prepared
def _with_id(user_id: int) -> Iterable[User]:
    return User.objects.filter(pk=user_id)
