"""What the coach says: facts that a player can check, for the pages to put into words."""

from typing import Literal, NamedTuple, TypeAlias

from games.mahjong.actions import Action
from games.mahjong.tiles import Tile

Goal: TypeAlias = Literal["any", "all_pungs", "pure_suit", "seven_pairs", "all_258"]
"""What steps are counted towards: any complete hand, or one of the big hands."""

Why: TypeAlias = Literal[
    "win", "kong", "last_tile", "fewer_steps", "more_useful", "no_gain", "as_good"
]
"""
- `win`: the hand can be won now. It has no outlooks.
- `kong`: the kong is paid at once, and `advised` is no more steps from ready than `other`.
- `last_tile`: take it, or pass, by how many of the waits in `advised` are unseen. Only for hints.
- `fewer_steps`: `advised` is nearer to ready than `other`.
- `more_useful`: both are as near, and `advised` has more unseen useful tiles.
- `no_gain`: pass, since the claim in `other` would save no step.
- `as_good`: no move that keeps the goal open is better. It has no `other`. Only for hints.
"""


class Outlook(NamedTuple):
    """The hand after a move, and for a pung or chow after the best discard too."""

    action: Action
    steps: int
    """To ready. At 0 the useful tiles are the waits."""
    useful: tuple[tuple[Tile, int], ...]
    """Each tile that would bring it a step nearer, with the copies that the player cannot see."""

    @property
    def unseen(self) -> int:
        return sum(copies for _, copies in self.useful)


class Reason(NamedTuple):
    why: Why
    advised: Outlook | None = None
    other: Outlook | None = None
    """In a review, the move made. In a hint, the best of the moves that it beats."""
    goal: Goal = "any"


class Advice(NamedTuple):
    action: Action
    reason: Reason


class Remark(NamedTuple):
    at: int
    """The index of the move among the record's actions."""
    made: Action
    better: Action
    reason: Reason
