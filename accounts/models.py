from collections.abc import Collection
from importlib import import_module
from itertools import count
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth import models as auth
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import IntegrityError, models, transaction
from django.db.models import Max, Q
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import nicknames
from accounts.avatars import Avatar, random_avatar
from accounts.lookalikes import skeleton

TABLE_SETTINGS = ("sound", "vibration", "reduced_motion", "large_text", "tile_digits")
SEARCHED = frozenset({"nickname_key", "is_guest"})
"""Whatever writes one of these columns must then call `index_nickname`."""
EMAIL_TAKEN = _("Another account has this e-mail address.")


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=User.normalize_username(username or ""))

    def named_like(self, nickname: str) -> models.QuerySet["User"]:
        return self.filter(nickname_key=skeleton(nickname))


class User(auth.AbstractUser):
    """Logs in by `username`, and is shown to others by `nickname` and `avatar` alone."""

    nickname = models.CharField(_("nickname"), max_length=nicknames.MAX_LENGTH)
    nickname_key = models.TextField(unique=True, null=True, blank=True, editable=False)
    """The nickname's skeleton, which `save` keeps up to date. A deleted account has none."""
    avatar = models.CharField(_("avatar"), max_length=16, choices=Avatar, default=random_avatar)
    language = models.CharField(_("language"), max_length=8, choices=settings.LANGUAGES, blank=True)
    """Blank until the player chooses, which leaves it to the browser."""
    is_guest = models.BooleanField(_("guest"), default=False)
    deleted_at = models.DateTimeField(_("deleted"), null=True, editable=False)

    sound = models.BooleanField(default=True)
    vibration = models.BooleanField(default=True)
    reduced_motion = models.BooleanField(default=False)
    large_text = models.BooleanField(default=False)
    tile_digits = models.BooleanField(default=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        permissions = [("issue_reset_link", "Can issue a password reset link")]
        indexes = [
            models.Index(fields=["email"], name="accounts_by_email"),
            models.Index(fields=["id"], condition=Q(is_superuser=True), name="owners"),
            models.Index(fields=["id"], condition=Q(is_staff=True), name="staff"),
            models.Index(fields=["id"], condition=Q(is_guest=False), name="members"),
            models.Index(fields=["id"], condition=Q(is_guest=True), name="guests"),
        ]
        constraints = [
            models.UniqueConstraint(Lower("username"), name="username_in_any_case"),
            models.UniqueConstraint(
                Lower("email"),
                condition=~Q(email=""),
                name="one_account_to_an_email",
                violation_error_message=EMAIL_TAKEN,
            ),
        ]

    def __str__(self) -> str:
        return gettext("Deleted player") if self.deleted_at else self.nickname

    def save(self, **options: Any) -> None:
        if not self.nickname:
            self._save_with_random_nickname(**options)
            return
        self.email = self.email.lower()
        self.nickname_key = None if self.deleted_at else skeleton(self.nickname)
        if "nickname" in (fields := options.get("update_fields") or ()):
            fields = options["update_fields"] = [*fields, "nickname_key"]
        has_new_password = self._password is not None  # type: ignore[attr-defined]
        with transaction.atomic(savepoint=False):
            super().save(**options)
            if not fields or SEARCHED.intersection(fields):
                self.index_nickname()
        if has_new_password:
            self.log_out_everywhere()

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        """Phones capitalise the first letter, so a username's case does not count."""
        return username and super().normalize_username(username).lower()

    def index_nickname(self) -> None:
        """For the transaction that has just written the row, which may be newer than `self`."""
        stored = User.objects.values("nickname_key", "is_guest").get(pk=self.pk)
        key, cohort = stored["nickname_key"] or "", self.pk // NicknameEnding.COHORT
        owner = {"user": self, "cohort": cohort, "is_guest": stored["is_guest"]}
        NicknameEnding.objects.filter(user=self).delete()
        NicknameEnding.objects.bulk_create(
            NicknameEnding(ending=key[start:].encode(), **owner) for start in range(len(key))
        )

    def log_out_everywhere(self, but_session: str | None = None) -> None:
        """Tokens go too, or whoever had got in could stay in through one."""
        self.sessions.exclude(pk=but_session).delete()
        self.tokens.all().delete()

    def may_manage(self, other: "User") -> bool:
        """Whether, as staff, they may get into the other's account."""
        return self.is_superuser or self == other or not (other.is_staff or other.is_superuser)

    @property
    def table_settings(self) -> dict[str, bool]:
        return {name: getattr(self, name) for name in TABLE_SETTINGS}

    def _save_with_random_nickname(self, **options: Any) -> None:
        """The shortest of several that is free: short on a small site, and quick on a large one."""
        for fewest in count(4):
            drawn = [nicknames.random_nickname(digits) for digits in range(fewest, fewest + 5)]
            by_key = {skeleton(nickname): nickname for nickname in drawn}
            taken = User.objects.filter(nickname_key__in=by_key).values_list("nickname_key")
            self.nickname = next((by_key[key] for key in by_key if (key,) not in taken), drawn[0])
            try:
                with transaction.atomic():
                    self.save(**options)
                break
            except IntegrityError:
                if not User.objects.named_like(self.nickname).exists():
                    raise


class NicknameEnding(models.Model):
    """Any part of a nickname's skeleton begins one of its endings, and so an index can find it.

    The index has the accounts in cohorts by age, so a search for common text reads only the newest.
    """

    COHORT = 1_000

    cohort = models.PositiveIntegerField()
    is_guest = models.BooleanField()
    ending = models.BinaryField()
    """In UTF-8, as bytes sort the same in every database and locale."""
    user = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        indexes = [
            models.Index(fields=["cohort", "is_guest", "ending", "user"], name="nickname_endings")
        ]

    def __str__(self) -> str:
        return bytes(self.ending).decode()

    @classmethod
    def users_with(cls, key: str, is_guest: Collection[bool], most: int) -> list[int]:
        """The ids of the newest accounts that have `key` in their nickname's skeleton."""
        newest = cls.objects.aggregate(cohort=Max("cohort", default=0))["cohort"]
        # Both columns' values are listed, or the database would read the index and not seek in it.
        endings = cls.objects.filter(cohort__in=range(newest + 1), is_guest__in=is_guest)
        endings = endings.filter(ending__gte=key.encode(), ending__lt=key.encode() + b"\xff")
        owners = endings.order_by("-cohort", "-user_id").values_list("user", flat=True)
        # A nickname may match twice, but for DISTINCT PostgreSQL would read every match.
        read: list[int] = []
        while len(set(read)) < most:
            read += (more := list(owners[len(read) : len(read) + 2 * most]))
            if len(more) < 2 * most:
                break
        return sorted(set(read), reverse=True)[:most]


class Session(AbstractBaseSession):
    """Django's session, with its account in a column so that the account's can all be ended."""

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="sessions")

    def save(self, **options: Any) -> None:
        self.user_id = self.get_decoded().get(SESSION_KEY)
        super().save(**options)

    @classmethod
    def get_session_store_class(cls) -> Any:
        return import_module(settings.SESSION_ENGINE).SessionStore


class Token(models.Model):
    """The hash of a personal token. Revoking deletes it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class BrowserUse(models.Model):
    """An account has been logged in in a browser."""

    user = models.ForeignKey(User, models.CASCADE, related_name="browsers", db_index=False)
    browser = models.CharField(max_length=32, db_index=True)
    first_seen = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "browser"], name="browser_once")]

    def __str__(self) -> str:
        return f"user {self.user_id} in browser {self.browser}"


class MoveCode(models.Model):
    """The hash of the code that opens a guest's account in another browser. Use deletes it."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"code of user {self.pk}"


class OwnerInvitation(models.Model):
    """The hash of the token in the link that creates the owner. Using the link deletes it."""

    digest = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return self.digest
