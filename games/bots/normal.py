"""The Normal bot: the fixed yardstick that other bots are measured against.

It goes for the fewest steps to ready, then the most unseen useful tiles. It pungs when that saves
a step, kongs when that costs none, takes every win and the last tile, and never chows or
dice-kongs.
"""

from games.mahjong.actions import PASS, TAKE, WIN, Action
from games.mahjong.distance import distance, useful_tiles
from games.mahjong.melds import Meld, kong_of, lay
from games.mahjong.tiles import ONE, count
from games.mahjong.view import View


def choose(view: View) -> Action:
    for action in (WIN, TAKE):
        if action in view.offers:
            return action
    if meld := _meld_worth_making(view):
        return meld
    return PASS if PASS in view.offers else _best_discard(view)


def _meld_worth_making(view: View) -> Action | None:
    for verb, steps_to_save in (("kong", 0), ("pung", 1)):
        for action in view.offers:
            if action.verb == verb and _steps_saved(view, action) >= steps_to_save:
                return action
    return None


def _steps_saved(view: View, action: Action) -> int:
    if view.stage == "turn":
        concealed, _ = lay(kong_of(action.tile, view.melds), view.concealed, view.melds)
    else:
        meld = Meld("pung" if action.verb == "pung" else "fed_kong", action.tile)
        concealed, _ = lay(meld, view.concealed + ONE[action.tile], view.melds)
    seven_pairs = view.rules.seven_pairs_win
    before = distance(view.concealed, seven_pairs=seven_pairs)
    # A pung that completes the hand is followed by a discard, which leaves it only ready.
    return max(before, 0) - max(distance(concealed, seven_pairs=seven_pairs), 0)


def _best_discard(view: View) -> Action:
    """Of equally good discards, the lowest."""
    seven_pairs = view.rules.seven_pairs_win
    kept = {
        action: view.concealed - ONE[action.tile]
        for action in view.offers
        if action.verb == "discard"
    }
    steps = {action: distance(tiles, seven_pairs=seven_pairs) for action, tiles in kept.items()}
    fewest = min(steps.values())
    unseen = view.unseen()

    def chances(action: Action) -> int:
        useful = useful_tiles(kept[action], seven_pairs=seven_pairs)
        return sum(count(unseen, tile) for tile in useful)

    return max((action for action in kept if steps[action] == fewest), key=chances)
