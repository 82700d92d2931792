"""The coach, which judges only by what one seat could see.

Strong's points say which moves are worth a look and which mistakes matter. But a player cannot
check those, so a move is advised only if plain counts of steps and tiles speak for it.
"""

from math import inf

from games.bots import strong
from games.bots.advice import Advice, Goal, Outlook, Reason, Remark, Why
from games.bots.appraisal import Appraisal
from games.bots.outlooks import outlook_after, waits_outlook
from games.mahjong.actions import PASS, WIN, Action
from games.mahjong.records import Record, moves, start
from games.mahjong.variants.hunan import Hunan
from games.mahjong.view import View, view_of

MOST_REMARKS = 5
LEAST_LOSS = 0.15
"""In points. A smaller one is a matter of taste."""

_KONGS = {"kong", "dice_kong"}


def advise(view: View) -> Advice:
    """For a seat that has offers."""
    if WIN in view.offers:
        return Advice(WIN, Reason("win"))
    if view.stage == "last_tile":
        action = strong.choose(view)
        return Advice(action, Reason("last_tile", waits_outlook(view, action)))
    return _Position(view).advice()


def review(record: Record, seat: int) -> list[Remark]:
    """The few decisions that cost a seat most, in the order of play."""
    hand = start(record)
    losses: dict[Remark, float] = {}
    missed_kongs = set()
    for at, (mover, made) in enumerate(moves(record)):
        if mover == seat and (mistake := _mistake(view_of(hand, seat), made)):
            loss, (better, reason) = mistake
            # A kong that is put off turn after turn is one mistake.
            if better not in missed_kongs:
                losses[Remark(at, made, better, reason)] = loss
            if reason.why == "kong":
                missed_kongs.add(better)
        hand.act(mover, made)
    return sorted(sorted(losses, key=losses.__getitem__, reverse=True)[:MOST_REMARKS])


def _mistake(view: View, made: Action) -> tuple[float, Advice] | None:
    """The points lost, and what was better than this very move."""
    if made == WIN or view.stage == "last_tile":
        return None
    if WIN in view.offers:
        return (inf, Advice(WIN, Reason("win"))) if strong.choose(view) == WIN else None
    position = _Position(view)
    better = position.advice().action
    loss = position.prospects[better].points - position.prospects[made].points
    for goal in position.goals_of(better) if loss >= LEAST_LOSS else ():
        outlooks = position.outlooks(goal)
        if made in outlooks and (why := _why_better(outlooks[better], outlooks[made])):
            return loss, Advice(better, Reason(why, outlooks[better], outlooks[made], goal))
    return None


def _why_better(one: Outlook, other: Outlook) -> Why | None:
    if one.steps != other.steps:
        return "fewer_steps" if one.steps < other.steps and one.unseen else None
    if (one.action.verb in _KONGS) != (other.action.verb in _KONGS):
        return "kong" if one.action.verb in _KONGS else None
    if one.unseen > other.unseen:
        return "more_useful"
    return "no_gain" if one.action == PASS != other.action else None


def _outdoes(one: Outlook, other: Outlook) -> bool:
    """A claim that saves no step may be made or left, so that tips neither way."""
    why = _why_better(one, other)
    return why not in {None, "no_gain"} and (why, other.action) != ("more_useful", PASS)


class _Position:
    def __init__(self, view: View) -> None:
        self._view = view
        self._appraisal = Appraisal(view)
        self.prospects = strong.weigh(view, self._appraisal, every_discard=True)
        self._best_first = sorted(self.prospects, key=lambda move: -self.prospects[move].points)
        self._outlooks: dict[Goal, dict[Action, Outlook]] = {}

    def advice(self) -> Advice:
        """Strong's best among the moves that no other outdoes on the way to their goal."""
        for action in self._best_first:
            for goal in self.goals_of(action):
                outlooks = self.outlooks(goal)
                advised = outlooks[action]
                if any(_outdoes(other, advised) for other in outlooks.values()):
                    continue
                for other in outlooks.values():
                    if why := _why_better(advised, other):
                        return Advice(action, Reason(why, advised, other, goal))
                return Advice(action, Reason("as_good", advised, goal=goal))
        raise AssertionError("among finitely many moves, one is not outdone")

    def goals_of(self, action: Action) -> list[Goal]:
        """Any complete hand, and the big hand that the move promises most from, if there is one."""
        _, routes, concealed, melds = self.prospects[action]
        promises = {
            goal: self._appraisal.promise(goal, route, concealed, melds, self._appraisal.opponents)
            for goal, route in routes.items()
        }
        if "any" not in promises:
            return list(promises)
        leading = max(promises, key=promises.__getitem__)
        is_big = leading != "any" and isinstance(self._view.rules, Hunan)
        return ["any", leading] if is_big else ["any"]

    def outlooks(self, goal: Goal) -> dict[Action, Outlook]:
        """Of the moves that leave the goal open, Strong's best first."""
        if goal not in self._outlooks:
            after = {move: outlook_after(self._view, move, goal) for move in self._best_first}
            self._outlooks[goal] = {move: found for move, found in after.items() if found}
        return self._outlooks[goal]
