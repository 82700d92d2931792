"""The coach, which judges only by what one seat could see."""

from games.bots import normal
from games.bots.advice import Advice, Outlook, Reason, Remark
from games.mahjong.actions import WIN, Action
from games.mahjong.distance import distance, useful_tiles
from games.mahjong.records import Record, moves, start
from games.mahjong.tiles import ONE, count
from games.mahjong.view import View, view_of

MOST_REMARKS = 5


def advise(view: View) -> Advice:
    """For a seat that has offers."""
    action = normal.choose(view)
    if action == WIN:
        return Advice(WIN, Reason("win"))
    return Advice(action, Reason("as_good", _outlook(view, action)))


def review(record: Record, seat: int) -> list[Remark]:
    """The few decisions that cost a seat most, in the order of play."""
    hand, remarks = start(record), []
    for at, (mover, made) in enumerate(moves(record)):
        if mover == seat:
            view = view_of(hand, seat)
            if (better := normal.choose(view)) != made and (why := _reason(view, better, made)):
                remarks.append(Remark(at, made, better, why))
        hand.act(mover, made)
    return remarks[-MOST_REMARKS:]


def _reason(view: View, better: Action, made: Action) -> Reason | None:
    if better == WIN:
        return Reason("win")
    if not better.verb == made.verb == "discard":
        return None
    advised, other = _outlook(view, better), _outlook(view, made)
    if advised.steps < other.steps:
        return Reason("fewer_steps", advised, other)
    return Reason("more_useful", advised, other) if advised.unseen > other.unseen else None


def _outlook(view: View, action: Action) -> Outlook:
    kept = view.concealed - (ONE[action.tile] if action.verb == "discard" else 0)
    seven_pairs, unseen = view.rules.seven_pairs_win, view.unseen()
    useful = tuple((t, count(unseen, t)) for t in useful_tiles(kept, seven_pairs=seven_pairs))
    return Outlook(action, distance(kept, seven_pairs=seven_pairs), useful)
