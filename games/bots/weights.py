"""What each of Strong's weights is for. weights.toml has their values, and docs/bots.md the method.

*Lateness* runs from 0 at the deal to about 1 when most hands are over.
"""

from pathlib import Path

import msgspec

from games.bots.advice import Goal


class Promise(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The logarithm of the points that one goal promises is a sum with these weights."""

    by_steps: list[float]
    """From ready to the furthest that is worth a thought."""
    waits: float = 0
    """When ready: the logarithm of the unseen waits."""
    thrown_waits: float = 0
    """When ready: the share of them that opponents have discarded before."""
    useful: float = 0
    """Until ready: the logarithm of the unseen useful tiles."""
    pungable: float = 0
    """Until ready: the logarithm of those that can be punged."""
    outer_pungable: float = 0
    """Until ready: each of those that is a 1, 2, 8 or 9, which are thrown more freely."""
    outer: float = 0
    """The share of the waits or useful tiles that are outer ones."""
    shape: float = 0
    """A measure that is the goal's own."""
    live_triplet: float = 0
    meld: float = 0
    kong: float = 0
    late: float = 0
    late_step: float = 0
    """Lateness, for each step."""
    delay: float = 0
    """Each seat that plays before this one draws."""
    empty_seat: float = 0
    empty_seat_step: float = 0


class Income(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Points at a table of four. Each pair of weights is at the deal, and for lateness."""

    live_triplet: tuple[float, float]
    """One whose fourth tile is unseen, so that it may yet be a kong. Likewise the next two."""
    live_pung: tuple[float, float]
    live_pair: tuple[float, float]
    fresh_discard: tuple[float, float]
    """One that could feed a kong."""
    kong: float
    """Besides what it is paid."""
    claim: float
    """For a pung or a chow."""
    late_pass: float


class Danger(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The logarithm of the points that a discard risks is a sum with these weights."""

    by_unseen_copies: list[float]
    late: float
    runs: float
    """The logarithm of the ways in which two unseen tiles make a run with it."""
    just_thrown: float
    """It is among somebody's last two discards."""
    thrown: float
    """An opponent has discarded it."""
    flanks_thrown: float
    """Opponents have discarded the tiles three ranks away, the other ends of two-sided waits."""


class Dice(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The points that a dice kong adds."""

    lock: float
    flower: float
    """The mean value of a kong flower over the unseen tiles."""
    blast: float
    """Lateness, times the value of the best wait."""


class Weights(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    goals: dict[Goal, Promise]
    overlap: float
    """The goals' promises add up as a norm of this order, since only one can come true."""
    patience: tuple[float, float]
    """A win on a discard is passed if the chance to draw a wait, times the payers that this would
    add, is above the first weight plus lateness times the second."""
    income: Income
    danger: Danger
    dice: Dice = Dice(0, 0, 0)


WEIGHTS = msgspec.toml.decode(
    Path(__file__).with_suffix(".toml").read_bytes(), type=dict[str, Weights]
)
