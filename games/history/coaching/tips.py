"""The coach's advice in the notation of records, which is how it is stored and served."""

import msgspec

from games.bots import advice
from games.mahjong.actions import Action
from games.mahjong.tiles import NAMES


class Outlook(msgspec.Struct):
    action: str
    steps: int
    useful: list[tuple[str, int]]
    """Each tile, with its unseen copies."""

    @property
    def unseen(self) -> int:
        return sum(copies for _, copies in self.useful)


class Tip(msgspec.Struct):
    action: str
    why: advice.Why
    goal: advice.Goal
    advised: Outlook | None
    other: Outlook | None


def tip_of(action: Action, reason: advice.Reason) -> Tip:
    outlooks = _outlook(reason.advised), _outlook(reason.other)
    return Tip(str(action), reason.why, reason.goal, *outlooks)


def _outlook(found: advice.Outlook | None) -> Outlook | None:
    if found is None:
        return None
    useful = [(NAMES[tile], copies) for tile, copies in found.useful]
    return Outlook(str(found.action), found.steps, useful)
