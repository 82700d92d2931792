"""The Normal bot: the fixed yardstick that other bots are measured against.

It goes for the fewest steps to ready, then the most unseen useful tiles. It pungs when that saves
a step, kongs when that costs none, takes every win and the last tile, and never chows or
dice-kongs.
"""

from games.bots.moves import after_melding
from games.mahjong.actions import DISCARD, PASS, TAKE, WIN, Action
from games.mahjong.distance import after_each_discard, distance
from games.mahjong.tiles import size
from games.mahjong.view import View

_STEPS_TO_SAVE = {"kong": 0, "pung": 1}


def choose(view: View) -> Action:
    by_verb = {action.verb: action for action in view.offers}
    if "win" in by_verb:
        return WIN
    if "take" in by_verb:
        return TAKE
    for verb, steps in _STEPS_TO_SAVE.items():
        for action in view.offers if verb in by_verb else ():
            if action.verb == verb and _steps_saved(view, action) >= steps:
                return action
    if "pass" in by_verb:
        return PASS
    return by_verb["discard"] if view.players[view.seat].locked else _best_discard(view)


def _steps_saved(view: View, action: Action) -> int:
    concealed, _ = after_melding(view, action)
    seven_pairs = view.rules.seven_pairs_win
    before = distance(view.concealed, seven_pairs=seven_pairs)
    # A pung that completes the hand is followed by a discard, which leaves it only ready.
    return max(before, 0) - max(distance(concealed, seven_pairs=seven_pairs), 0)


def _best_discard(view: View) -> Action:
    """Of equally good discards, the lowest."""
    outlooks = after_each_discard(view.concealed, seven_pairs=view.rules.seven_pairs_win)
    fewest, _ = min(outlooks.values())
    unseen = view.unseen()
    chances = {
        tile: size(unseen & 7 * useful)
        for tile, (steps, useful) in outlooks.items()
        if steps == fewest
    }
    return DISCARD[max(chances, key=chances.__getitem__)]
