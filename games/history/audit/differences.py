from typing import NamedTuple

from django.utils.translation import gettext


class Difference(NamedTuple):
    """Stored untranslated, so that each reader gets it in their own language."""

    message: str
    params: dict[str, str]

    @classmethod
    def of(cls, message: str, **params: object) -> "Difference":
        return cls(message, {name: str(value) for name, value in params.items()})

    def __str__(self) -> str:
        return gettext(self.message) % self.params
