"""湖南推倒胡: small and big hands, points that double, and dice kongs."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from games.mahjong.board import Board, Player
from games.mahjong.events import Objection
from games.mahjong.melds import Meld, Melds
from games.mahjong.results import Bird, Part, Payment, Score, Showdown, Way, Worth
from games.mahjong.rules import Rules
from games.mahjong.shapes import is_seven_pairs, is_standard
from games.mahjong.tiles import ONE, Tile, Tiles, rank_of, size, suit_of
from games.mahjong.variants.patterns import (
    EACH_258,
    NOT_258,
    Pattern,
    has_chow,
    is_all_258,
    is_pure_suit,
    patterns_in,
    value_of,
)

_PATTERN_OF_WAY: dict[Way, Pattern] = {
    "kong_flower": "kong_flower",
    "last_tile": "last_tile",
    "robbed_kong": "robbed_kong",
}
_WIN_MISSED_BY_BLAST: dict[Way, Way] = {"kong_blast": "kong_flower", "last_tile_blast": "last_tile"}

# By table size: how many seats on are the starting, next, opposite and previous places.
_PLACES = {4: (0, 1, 2, 3), 3: (0, 1, None, 2), 2: (0, None, 1, None)}


@dataclass(frozen=True, kw_only=True)
class Hunan(Rules):
    id = "hunan"
    first_dealer = 0
    wall_for_dice_kong: ClassVar[int] = 3

    birds: Literal[0, 1, 2] = 1
    birds_from: Literal["winner", "dealer"] = "winner"
    piao: bool = False
    chow: Literal["pure_suit", "any", "none"] = "pure_suit"
    all_258_self_draw_only: bool = True
    cap: Literal[0, 30, 60, 120] = 0

    @property
    def seven_pairs_win(self) -> bool:
        return True

    def completes(self, concealed: Tiles, melds: Melds) -> bool:
        if is_standard(concealed):
            return not self._bound_to_suit(melds) or is_pure_suit(concealed, melds)
        return is_seven_pairs(concealed) or is_all_258(concealed, melds)

    def possible_waits(self, concealed: Tiles) -> Tiles:
        return super().possible_waits(concealed) | (EACH_258 if is_all_258(concealed) else 0)

    def may_be_made_ready(self, concealed: Tiles) -> bool:
        return super().may_be_made_ready(concealed) or size(concealed & NOT_258) <= 1

    def self_drawn_value(self, concealed: Tiles, melds: Melds) -> int:
        return value_of(patterns_in(concealed, melds))

    def objection(
        self, board: Board, player: Player, tile: Tile, way: Way, payer: int
    ) -> Objection | None:
        concealed = player.concealed + ONE[tile]
        shapeless = not (is_standard(concealed) or is_seven_pairs(concealed))
        if shapeless and self.all_258_self_draw_only:
            return "all_258"
        if way == "discard" and not self._worth(player, tile, way).patterns:
            return "small_hand"
        return "passed_win" if any(win.tile == tile for win in player.passed_wins) else None

    def may_meld(self, player: Player, meld: Meld) -> bool:
        if meld.kind == "chow" and self.chow == "none":
            return False
        one_suit = all(suit_of(laid.tile) == suit_of(meld.tile) for laid in player.melds)
        return one_suit or not self._bound_to_suit((*player.melds, meld))

    def may_kong_in_turn(self, player: Player, kong: Meld, *, after_claim: bool) -> bool:
        return not after_claim

    def may_take_last_tile(self, player: Player) -> bool:
        return bool(self.waits(player.concealed, player.melds))

    def score(self, board: Board, showdown: Showdown) -> Score:
        birds = self._birds(board, showdown)
        if showdown.payer is not None and showdown.way in _WIN_MISSED_BY_BLAST:
            return self._score_blast(board, showdown, board.players[showdown.payer], birds)
        worths = tuple(
            self._worth(board.players[winner], tile, showdown.way)
            for winner, tiles in showdown.tiles.items()
            for tile in tiles
        )
        payments = tuple(
            self._owed(payer, winner, sum(w.value for w in worths if w.seat == winner), birds)
            for payer, winner in showdown.debts(board)
        )
        return Score(payments, birds, worths)

    def _bound_to_suit(self, melds: Melds) -> bool:
        return self.chow == "pure_suit" and has_chow(melds)

    def _worth(self, player: Player, tile: Tile, way: Way) -> Worth:
        patterns = patterns_in(player.concealed + ONE[tile], player.melds)
        if self.all_258_self_draw_only and way in {"discard", "robbed_kong"}:
            patterns = [pattern for pattern in patterns if pattern != "all_258"]
        if way in _PATTERN_OF_WAY:
            patterns.append(_PATTERN_OF_WAY[way])
        return Worth(player.seat, tile, tuple(patterns), value_of(patterns))

    def _birds(self, board: Board, showdown: Showdown) -> tuple[Bird, ...]:
        start, *other_winners = showdown.tiles
        if self.birds_from == "dealer":
            start = board.dealer
        elif showdown.payer is not None and (other_winners or showdown.way in _WIN_MISSED_BY_BLAST):
            start = showdown.payer
        on_last_tile = showdown.way in {"last_tile", "last_tile_blast"}
        seats = len(board.players)
        birds = []
        for tile in (board.exposed if on_last_tile else board.wall.tiles)[: self.birds]:
            steps = _PLACES[seats][(rank_of(tile) - 1) % 4]
            birds.append(Bird(tile, () if steps is None else ((start + steps) % seats,)))
        return tuple(birds)

    def _owed(self, payer: int, receiver: int, value: int, birds: tuple[Bird, ...]) -> Payment:
        hits = sum(payer in bird.hits or receiver in bird.hits for bird in birds)
        parts: dict[Part, int] = {"value": value, "birds": value * hits}
        if self.cap and (excess := sum(parts.values()) - self.cap) > 0:
            parts["cap"] = -excess
        return Payment(payer, receiver, parts)

    def _score_blast(
        self, board: Board, showdown: Showdown, payer: Player, birds: tuple[Bird, ...]
    ) -> Score:
        """The payer pays out what they would have taken in, once for each tile won on."""
        missed = _WIN_MISSED_BY_BLAST[showdown.way]
        best = max(
            (self._worth(payer, wait, missed) for wait in self.waits(payer.concealed, payer.melds)),
            key=lambda worth: worth.value,
        )
        shares = tuple(
            self._owed(other.seat, payer.seat, best.value, birds)
            for other in board.others(payer.seat)
        )
        taken = dict.fromkeys(showdown.tiles, 0)
        for tile in board.exposed:
            winners = [seat for seat, tiles in showdown.tiles.items() if tile in tiles]
            for seat, points in zip(winners, _split(shares, len(winners)), strict=True):
                taken[seat] += points
        payments = tuple(Payment(payer.seat, seat, {"pot": pot}) for seat, pot in taken.items())
        return Score(payments, birds, (best,), shares)


def _split(shares: tuple[Payment, ...], winners: int) -> list[int]:
    """What each winner takes of one pot, nearest first."""
    points = [share.points for share in shares]
    if winners == len(shares):
        return points
    return [sum(points) // winners + (nth < sum(points) % winners) for nth in range(winners)]
