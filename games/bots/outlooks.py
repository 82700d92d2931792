"""Steps and useful tiles after a move, counted as a player would count them."""

from games.bots.advice import Goal, Outlook
from games.bots.goals import ROUTES, open_goals
from games.bots.moves import after_melding
from games.mahjong.actions import PASS, Action
from games.mahjong.distance import outlook
from games.mahjong.melds import Melds, melded
from games.mahjong.tiles import ONE, Tiles, count, distinct, fours, pack
from games.mahjong.view import View


def outlook_after(view: View, action: Action, goal: Goal) -> Outlook | None:
    """None if the move rules the goal out."""
    if action == PASS:
        concealed, melds = view.concealed, view.melds
    elif action.verb == "discard":
        concealed, melds = view.concealed - ONE[action.tile], view.melds
    else:
        concealed, melds = after_melding(view, action)
    if goal not in open_goals(view.rules, melds):
        return None
    hands = [concealed]
    if action.verb in {"pung", "chow"}:
        hands = [concealed - ONE[discard] for discard in distinct(concealed)]
    outlooks = [_outlook(view, action, goal, hand, melds) for hand in hands]
    return min(outlooks, key=lambda found: (found.steps, -found.unseen))


def waits_outlook(view: View, action: Action) -> Outlook:
    """For a move that leaves the hand as it is, when only a winning tile is of any use."""
    found = _outlook(view, action, "any", view.concealed, view.melds)
    return found._replace(useful=()) if found.steps else found


def _outlook(view: View, action: Action, goal: Goal, concealed: Tiles, melds: Melds) -> Outlook:
    if goal != "any":
        steps, useful = ROUTES[goal](concealed, melds)
    elif waits := view.rules.waits(concealed, melds):
        steps, useful = 0, pack(waits)
    else:
        steps, useful = outlook(concealed, seven_pairs=view.rules.seven_pairs_win)
    unseen = view.unseen()
    drawable = distinct(useful & ~fours(concealed + melded(melds)))
    return Outlook(action, steps, tuple((tile, count(unseen, tile)) for tile in drawable))
