"""The claims on one discard, or on other tiles that a seat has given up."""

from games.mahjong.actions import PASS, WIN, Action, Verb
from games.mahjong.offers import Offers
from games.mahjong.results import Way
from games.mahjong.tiles import Tile

_PRIORITY: dict[Verb, int] = {"pass": 0, "chow": 1, "pung": 2, "kong": 2, "dice_kong": 2, "win": 3}
_NO_CLAIM = (_PRIORITY["pass"], 0)


class Window:
    """Collects answers so that their order never matters."""

    __slots__ = ("_answers", "_offers", "giver", "strongest", "way", "winning_tiles")

    def __init__(
        self,
        way: Way,
        giver: int,
        offers: dict[int, Offers],
        winning_tiles: dict[int, tuple[Tile, ...]],
    ) -> None:
        """Both mappings are by seat, nearest first."""
        self.way = way
        self.giver = giver
        self.winning_tiles = winning_tiles
        self.strongest: tuple[int, Action] | None = None
        """The claim that leads so far, with its seat."""
        self._offers = offers
        self._answers: dict[int, Action] = {}

    def answer(self, seat: int, action: Action) -> dict[int, Offers]:
        """Note an answer, and return the seats that could still change the outcome."""
        self._answers[seat] = action
        leading = self._strength(*self.strongest) if self.strongest else _NO_CLAIM
        if action != PASS and (strength := self._strength(seat, action)) > leading:
            self.strongest, leading = (seat, action), strength
        if len(self._answers) == len(self._offers):
            return {}
        return {
            other: offers
            for other, offers in self.unanswered().items()
            if WIN in offers or any(self._strength(other, offer) > leading for offer in offers)
        }

    def unanswered(self) -> dict[int, Offers]:
        return {seat: offers for seat, offers in self._offers.items() if seat not in self._answers}

    def wins(self) -> dict[int, tuple[Tile, ...]]:
        return {
            seat: tiles for seat, tiles in self.winning_tiles.items() if self._answers[seat] == WIN
        }

    def _strength(self, seat: int, action: Action) -> tuple[int, int]:
        return _PRIORITY[action.verb], -list(self._offers).index(seat)
