"""The tiles still to be drawn."""

from collections.abc import Iterable
from typing import TypeAlias

from games.mahjong.tiles import Tile

Roll: TypeAlias = tuple[int, int]


class Wall:
    """Front first. Stacks pair up from the back, upper tile first."""

    __slots__ = ("_back_is_single", "tiles")

    def __init__(self, tiles: Iterable[Tile]) -> None:
        self.tiles = list(tiles)
        self._back_is_single = False

    def __len__(self) -> int:
        return len(self.tiles)

    def draw(self) -> Tile:
        return self.tiles.pop(0)

    def draw_replacement(self) -> Tile:
        tile = self.tiles.pop(-1 if self._back_is_single else -2)
        self._back_is_single = not self._back_is_single
        return tile

    def turn_up(self, roll: Roll) -> tuple[Tile, ...]:
        """Take out the whole stack that the dice count to from the back, if there is one."""
        end = len(self.tiles) - self._back_is_single
        for stacks in (sum(roll), min(roll)):
            if (start := end - 2 * stacks) >= 0:
                return self.tiles.pop(start), self.tiles.pop(start)
        return ()
