import secrets
from typing import ClassVar

from django.contrib.auth import models as auth
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _


def random_nickname() -> str:
    """A name such as 牌友4821, in the reader's language."""
    return _("Player %(number)d") % {"number": 1000 + secrets.randbelow(9000)}


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Phones capitalise the first letter, so a username's case does not count."""
        return self.get(username__iexact=username)


class User(auth.AbstractUser):
    """Logs in by `username`, and is shown to others by `nickname` alone."""

    nickname = models.CharField(_("nickname"), max_length=20, default=random_nickname)
    is_guest = models.BooleanField(_("guest"), default=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        constraints = [models.UniqueConstraint(Lower("username"), name="username_in_any_case")]

    def __str__(self) -> str:
        return self.nickname


class OwnerInvitation(models.Model):
    """The hash of the token in the link that creates the owner. Using the link deletes it."""

    digest = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return self.digest
