from importlib import import_module

import pytest
from django.apps import apps

from games.bots.levels import LEVELS
from games.rooms.models import BotLevel, Room

pytestmark = pytest.mark.django_db


def levels_by_tier():
    return set(Room.objects.values_list("tier", "bot"))


def test_every_level_that_can_be_chosen_has_a_bot():
    assert BotLevel.values == list(LEVELS)


def test_gold_rooms_have_strong_bots_on_a_new_site_and_after_an_upgrade():
    assert levels_by_tier() == {(1, "strong"), (2, "strong"), (3, "strong"), (4, "")}
    Room.objects.filter(tier__in=[1, 2]).update(bot="normal")
    Room.objects.filter(tier=3).update(bot="")
    import_module("games.rooms.migrations.0002_bot_levels").to_strong(apps, None)
    assert levels_by_tier() == {(1, "strong"), (2, "strong"), (3, ""), (4, "")}
