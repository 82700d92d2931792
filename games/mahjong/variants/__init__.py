"""The games, by id."""

import json
from collections.abc import Mapping
from typing import Any

from games.mahjong.errors import MalformedError
from games.mahjong.rules import Rules
from games.mahjong.variants.hunan import Hunan
from games.mahjong.variants.xiangyin import Xiangyin
from games.mahjong.variants.zhuanzhuan import Zhuanzhuan

VARIANTS: dict[str, type[Rules]] = {game.id: game for game in (Zhuanzhuan, Hunan, Xiangyin)}


def rules_for(variant: str, options: Mapping[str, Any]) -> Rules:
    """A game with these options, and the defaults for the rest."""
    if variant not in VARIANTS:
        message = f"unknown variant {variant!r}: choose from {', '.join(VARIANTS)}"
        raise MalformedError(message)
    choices = VARIANTS[variant].choices()
    for name, value in options.items():
        if name not in choices:
            message = f"unknown option {name!r}: {variant} has {', '.join(choices)}"
            raise MalformedError(message)
        # To Python, False is 0 and 2.0 is 2.
        if value not in choices[name] or type(value) is not type(choices[name][0]):
            message = f"option {name!r} must be one of {json.dumps(choices[name])}"
            raise MalformedError(message)
    return VARIANTS[variant](**options)
