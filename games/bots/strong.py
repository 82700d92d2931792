"""The Strong bot, which makes the move that leaves it the most points to expect."""

from typing import NamedTuple

from games.bots.advice import Goal
from games.bots.appraisal import Appraisal
from games.bots.goals import ROUTES, Route
from games.bots.moves import after_melding, meld_of
from games.mahjong.actions import DISCARD, PASS, TAKE, WIN, Action
from games.mahjong.distance import after_each_discard
from games.mahjong.melds import Melds
from games.mahjong.tiles import ONE, Tile, Tiles, pack, size
from games.mahjong.variants.hunan import Hunan
from games.mahjong.view import View

_BLAST_CHANCE = 0.07
"""That one opponent wins on the last tile."""
_DRAWS_TO_WAIT = 2


class Prospect(NamedTuple):
    """A hand as a move leaves it."""

    points: float
    routes: dict[Goal, Route]
    concealed: Tiles
    melds: Melds


def choose(view: View) -> Action:
    if WIN in view.offers:
        return PASS if view.stage == "discard" and _waits_for_self_draw(view) else WIN
    if len(view.offers) == 1:
        return view.offers[0]
    if view.stage == "last_tile":
        return TAKE if _dares_last_tile(view) else PASS
    prospects = weigh(view, Appraisal(view), every_discard=False)
    return max(prospects, key=lambda action: prospects[action].points)


def weigh(view: View, appraisal: Appraisal, *, every_discard: bool) -> dict[Action, Prospect]:
    """The moves on offer, wins and the last tile aside.

    Without `every_discard`, those that are a step back for every goal are left out, to save time.
    """
    prospects = {}
    if view.stage == "turn":
        every = every_discard or view.players[view.seat].locked
        discards = _discards(appraisal, view.concealed, view.melds, every=every)
        prospects = {DISCARD[t]: left for t, left in discards.items() if DISCARD[t] in view.offers}
    for action in view.offers:
        match action.verb:
            case "pass":
                prospects[action] = _passing(view, appraisal)
            case "pung" | "chow":
                prospects[action] = _claiming(view, appraisal, action)
            case "kong" | "dice_kong":
                prospects[action] = _konging(view, appraisal, action)
    return prospects


def _discards(
    appraisal: Appraisal, concealed: Tiles, melds: Melds, *, every: bool
) -> dict[Tile, Prospect]:
    standard = after_each_discard(concealed, seven_pairs=False)
    fewest = {
        goal: max(steps, 0) for goal, (steps, _) in appraisal.routes(concealed, melds).items()
    }
    prospects = {}
    for tile, standard_route in standard.items():
        kept, routes, keeps_up = concealed - ONE[tile], {}, every
        for goal, steps in fewest.items():
            route = standard_route if goal == "any" else ROUTES[goal](kept, melds)
            keeps_up = keeps_up or route[0] == steps
            if goal == "any" or len(fewest) == 1 or appraisal.is_in_reach(goal, route):
                routes[goal] = route
        if keeps_up:
            worth = appraisal.worth(routes, kept, melds, delay=appraisal.opponents)
            prospects[tile] = Prospect(worth - appraisal.risk(tile), routes, kept, melds)
    return prospects or _discards(appraisal, concealed, melds, every=True)


def _waiting(
    appraisal: Appraisal, concealed: Tiles, melds: Melds, *, delay: int, bonus: float
) -> Prospect:
    routes = appraisal.routes(concealed, melds)
    worth = appraisal.worth(routes, concealed, melds, delay)
    return Prospect(worth + bonus, routes, concealed, melds)


def _passing(view: View, appraisal: Appraisal) -> Prospect:
    delay = (view.seat - view.active - 1) % len(view.players)
    bonus = appraisal.weights.income.late_pass * appraisal.lateness
    return _waiting(appraisal, view.concealed, view.melds, delay=delay, bonus=bonus)


def _claiming(view: View, appraisal: Appraisal, action: Action) -> Prospect:
    discards = _discards(appraisal, *after_melding(view, action), every=False)
    best = max(discards.values(), key=lambda prospect: prospect.points)
    return best._replace(points=best.points + appraisal.weights.income.claim)


def _konging(view: View, appraisal: Appraisal, action: Action) -> Prospect:
    concealed, melds = after_melding(view, action)
    paid = appraisal.opponents * (2 if meld_of(view, action).kind == "concealed_kong" else 1)
    bonus = paid + appraisal.weights.income.kong * appraisal.table_share
    if action.verb == "kong":
        return _waiting(appraisal, concealed, melds, delay=0, bonus=bonus)
    bonus += appraisal.dice(concealed, melds)
    return _waiting(appraisal, concealed, melds, delay=appraisal.opponents, bonus=bonus)


def _dares_last_tile(view: View) -> bool:
    """A win is paid by everybody. So is a blast in Tuidaohu, but by the taker."""
    stakes = len(view.players) - 1 if isinstance(view.rules, Hunan) else 1
    return _chance_to_draw_a_wait(view) > _BLAST_CHANCE * stakes


def _waits_for_self_draw(view: View) -> bool:
    """A self-draw is paid by everybody, which a very wide wait makes worth the risk."""
    appraisal = Appraisal(view)
    at_the_deal, late = appraisal.weights.patience
    gain = _chance_to_draw_a_wait(view) * (appraisal.opponents - 1)
    has_time = view.wall > _DRAWS_TO_WAIT * len(view.players)
    return has_time and gain > at_the_deal + late * appraisal.lateness


def _chance_to_draw_a_wait(view: View) -> float:
    unseen = view.unseen()
    return size(unseen & 7 * pack(view.rules.waits(view.concealed, view.melds))) / size(unseen)
