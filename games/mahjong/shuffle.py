"""The deal that follows from a seed and the players' values. docs/fairness.md has it in words."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import chain, count, islice
from typing import NamedTuple

from games.mahjong.board import Deal
from games.mahjong.tiles import COPIES, EVERY_TILE, Tile
from games.mahjong.wall import Roll

SIDES = (14, 13, 14, 13)
"""The stacks on each side of the wall, clockwise from the dealer's."""
MOST_KONGS = 16


class Shuffled(NamedTuple):
    deal: Deal
    opening_roll: Roll


def commitment(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()


def shuffle(seed: str, values: Sequence[str], dealer: int) -> Shuffled:
    """`values` has one for each seat, empty for a seat that sent none."""
    stream = _bytes(":".join([seed, *values]))
    ring = sorted([*EVERY_TILE] * COPIES)
    for last in range(len(ring) - 1, 0, -1):
        other = _below(last + 1, stream)
        ring[last], ring[other] = ring[other], ring[last]
    opening_roll, *dice = [_roll(stream) for _ in range(1 + MOST_KONGS)]

    # Sides are counted counter-clockwise, with the dealer's as one.
    side = (1 - max(opening_roll)) % len(SIDES)
    opening = 2 * (sum(SIDES[:side]) + min(opening_roll))
    wall = iter(ring[opening:] + ring[:opening])
    hands: list[list[Tile]] = [[] for _ in values]
    for taken in (4, 4, 4, 1):
        for hand in hands[dealer:] + hands[:dealer]:
            hand.extend(islice(wall, taken))
    hands[dealer].append(next(wall))
    return Shuffled(Deal(dealer, hands, list(wall), dice), opening_roll)


def _bytes(key: str) -> Iterator[int]:
    return chain.from_iterable(sha256(f"{key}:{block}".encode()).digest() for block in count())


def _below(limit: int, stream: Iterator[int]) -> int:
    """Skipping the bytes above the last whole multiple of `limit` keeps the choice even."""
    while (byte := next(stream)) >= 256 - 256 % limit:
        pass
    return byte % limit


def _roll(stream: Iterator[int]) -> Roll:
    return _below(6, stream) + 1, _below(6, stream) + 1
