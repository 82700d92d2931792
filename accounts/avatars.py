"""The built-in avatars. Each value is the id of a symbol in static/art/avatars.svg."""

import secrets

from django.db import models
from django.utils.translation import pgettext_lazy


class Avatar(models.TextChoices):
    CHILLI = "chilli", pgettext_lazy("avatar", "Chilli")
    TANGERINE = "tangerine", pgettext_lazy("avatar", "Tangerine")
    LOTUS = "lotus", pgettext_lazy("avatar", "Lotus")
    CRAYFISH = "crayfish", pgettext_lazy("avatar", "Crayfish")
    TEA = "tea", pgettext_lazy("avatar", "Tea")
    PEAKS = "peaks", pgettext_lazy("avatar", "Zhangjiajie")
    TOWER = "tower", pgettext_lazy("avatar", "Yueyang Tower")
    FIREWORKS = "fireworks", pgettext_lazy("avatar", "Fireworks")
    NOODLES = "noodles", pgettext_lazy("avatar", "Rice noodles")
    CARP = "carp", pgettext_lazy("avatar", "Carp")
    TIGER = "tiger", pgettext_lazy("avatar", "Tiger")
    BIRD = "bird", pgettext_lazy("avatar", "Bird")


def random_avatar() -> str:
    return secrets.choice(Avatar.values)
