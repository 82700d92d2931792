"""What comes of a record: the line that `replay --json` prints, and the hand for telling."""

from typing import Any, NamedTuple

from games.mahjong.actions import Action
from games.mahjong.errors import IllegalActionError
from games.mahjong.gold import Purse
from games.mahjong.hand import Hand
from games.mahjong.offers import Offers
from games.mahjong.records import Record, gold_terms, moves, start


class Step(NamedTuple):
    seat: int
    action: Action
    offers: Offers
    """What the seat chose from."""
    events: slice
    """Which of the hand's events followed."""


class Outcome(NamedTuple):
    hand: Hand
    """After the last action that was legal."""
    steps: list[Step]
    illegal: tuple[int, Action] | None
    """The seat and action that came next, and were not on offer."""
    purse: Purse | None

    def summary(self) -> dict[str, Any]:
        if self.illegal:
            return {"illegal": len(self.steps)}
        hand = self.hand
        offers = {str(seat): list(map(str, hand.offers[seat])) for seat in sorted(hand.offers)}
        summary: dict[str, Any] = {"offers": offers, "points": hand.points}
        if hand.result:
            summary |= {"winners": hand.result.winners, "next_dealer": hand.result.next_dealer}
        if self.purse:
            summary["gold"] = self.purse.gains
        return summary


def outcome_of(record: Record) -> Outcome:
    hand = start(record)
    steps = []
    illegal = None
    for seat, action in moves(record):
        offers, told = hand.offers.get(seat, ()), len(hand.events)
        try:
            hand.act(seat, action)
        except IllegalActionError:
            illegal = seat, action
            break
        steps.append(Step(seat, action, offers, slice(told, len(hand.events))))
    terms = gold_terms(record)
    return Outcome(hand, steps, illegal, terms and Purse(terms, hand.payouts))
