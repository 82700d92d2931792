"""The rooms that a new site starts with."""

from typing import Any

from django.db import transaction

from games.rooms.catalogue import GAMES
from games.rooms.models import MultiplierStep, Room

_TERMS: dict[Room.Tier, dict[str, Any]] = {
    Room.Tier.NOVICE: {"min_gold": 1_000, "max_gold": 60_000, "fee": 20, "bot": "strong"},
    Room.Tier.BEGINNER: {"min_gold": 10_000, "max_gold": 200_000, "fee": 60, "bot": "strong"},
    Room.Tier.INTERMEDIATE: {"min_gold": 40_000, "max_gold": 600_000, "fee": 200, "bot": "strong"},
    # Bots here would be a mint.
    Room.Tier.ADVANCED: {"min_gold": 300_000, "fee": 600, "step_down_seconds": 20},
}
_MULTIPLIERS = {
    Room.Tier.NOVICE: {0: 100},
    Room.Tier.BEGINNER: {0: 300},
    Room.Tier.INTERMEDIATE: {0: 1_000, 100_000: 2_000, 200_000: 3_000, 400_000: 5_000},
    Room.Tier.ADVANCED: {0: 3_000, 400_000: 5_000, 1_000_000: 10_000, 2_000_000: 20_000},
}


@transaction.atomic
def create_default_rooms(**_: Any) -> None:
    """Receives `post_migrate`. A game that has rooms keeps them as they are."""
    furnished = set(Room.objects.values_list("variant", flat=True))
    for variant in [variant for variant in GAMES if variant not in furnished]:
        for tier, terms in _TERMS.items():
            room = Room.objects.create(variant=variant, tier=tier, **terms)
            MultiplierStep.objects.bulk_create(
                MultiplierStep(room=room, from_gold=gold, multiplier=multiplier)
                for gold, multiplier in _MULTIPLIERS[tier].items()
            )
