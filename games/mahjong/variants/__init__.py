"""The games, by id."""

import json
from collections.abc import Mapping
from typing import Any

from games.mahjong.errors import MalformedError, gettext_noop, quoted
from games.mahjong.rules import Rules
from games.mahjong.variants.hunan import Hunan
from games.mahjong.variants.xiangyin import Xiangyin
from games.mahjong.variants.zhuanzhuan import Zhuanzhuan

VARIANTS: dict[str, type[Rules]] = {game.id: game for game in (Zhuanzhuan, Hunan, Xiangyin)}


def rules_for(variant: str, options: Mapping[str, Any]) -> Rules:
    """A game with these options, and the defaults for the rest."""
    if variant not in VARIANTS:
        message = gettext_noop("unknown variant %(name)s: choose from %(choices)s")
        raise MalformedError(message, name=quoted(variant), choices=", ".join(VARIANTS))
    choices = VARIANTS[variant].choices()
    for name, value in options.items():
        if name not in choices:
            message = gettext_noop("unknown option %(name)s: this game has %(choices)s")
            raise MalformedError(message, name=quoted(name), choices=", ".join(choices))
        # To Python, False is 0 and 2.0 is 2.
        if value not in choices[name] or type(value) is not type(choices[name][0]):
            message = gettext_noop("option %(name)s must be one of %(choices)s")
            raise MalformedError(message, name=quoted(name), choices=json.dumps(choices[name]))
    return VARIANTS[variant](**options)
