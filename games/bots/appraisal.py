"""What hands are worth and what discards risk, in points, as things stand for one seat."""

from math import exp, log

from games.bots.advice import Goal
from games.bots.goals import ROUTES, Route, open_goals, pairs_in, pairs_lacking, triplets_in
from games.bots.weights import WEIGHTS
from games.mahjong.melds import Melds
from games.mahjong.tiles import (
    COPIES,
    EVERY_TILE,
    ONE,
    ONE_OF_EACH,
    ONE_SUIT,
    RANKS,
    SUIT_BITS,
    TILE_BITS,
    Tile,
    Tiles,
    fours,
    kinds,
    pack,
    rank_of,
    size,
)
from games.mahjong.variants.hunan import Hunan
from games.mahjong.variants.patterns import patterns_in, value_of
from games.mahjong.view import View

FULL_TABLE = 4
_TURNS_UNTIL_LATE = 12
_TURNS_IN_A_MELD = 3
_LATEST = 1.25

_OUTER = 7 * pack(tile for tile in EVERY_TILE if rank_of(tile) in {1, 2, 8, 9})
_OPEN_AT_BOTH_ENDS = pack(tile for tile in EVERY_TILE if 1 < rank_of(tile) < RANKS - 1)


class Appraisal:
    def __init__(self, view: View) -> None:
        self.rules = view.rules
        self.weights = WEIGHTS["tuidaohu" if isinstance(view.rules, Hunan) else "zhuanzhuan"]
        self.unseen = view.unseen()
        self.opponents = len(view.players) - 1
        self.table_share = self.opponents / (FULL_TABLE - 1)
        """What a payment from everybody brings here, as against a full table."""
        turns = 0
        self._thrown: set[Tile] = set()
        self._just_thrown: set[Tile] = set()
        for seat, player in enumerate(view.players):
            self._just_thrown.update(player.river[-2:])
            if seat != view.seat:
                self._thrown.update(player.river)
                turns += len(player.river) + _TURNS_IN_A_MELD * len(player.melds)
        self.lateness = min(turns / self.opponents / _TURNS_UNTIL_LATE, _LATEST)
        self._one_unseen = kinds(self.unseen) & ~kinds(self.unseen & 6 * ONE_OF_EACH)
        self._two_unseen = pairs_in(self.unseen)

    def routes(self, concealed: Tiles, melds: Melds) -> dict[Goal, Route]:
        """To the goals that are within reach, or else to the one that is left."""
        routes = {goal: ROUTES[goal](concealed, melds) for goal in open_goals(self.rules, melds)}
        return {
            goal: route
            for goal, route in routes.items()
            if goal == "any" or len(routes) == 1 or self.is_in_reach(goal, route)
        }

    def is_in_reach(self, goal: Goal, route: Route) -> bool:
        return route[0] < len(self.weights.goals[goal].by_steps)

    def promise(
        self, goal: Goal, route: Route, concealed: Tiles, melds: Melds, delay: int
    ) -> float:
        """The points to expect from one goal, with `delay` seats to play before the next draw."""
        steps, useful = route
        weights, late = self.weights.goals[goal], self.lateness
        empty_seats = FULL_TABLE - 1 - self.opponents
        outs = self.unseen & 7 * useful
        chances = size(outs) + 0.5
        total = (
            weights.by_steps[min(steps, len(weights.by_steps) - 1)]
            + weights.outer * size(outs & _OUTER) / chances
            + weights.shape * self._shape(goal, route, concealed, melds)
            + weights.live_triplet * (triplets_in(concealed) & self._one_unseen).bit_count()
            + (weights.late + weights.late_step * steps) * late
            + (weights.empty_seat + weights.empty_seat_step * steps) * empty_seats
            + weights.delay * (delay - self.opponents)
        )
        for meld in melds:
            total += weights.meld + weights.kong * meld.is_kong
        if steps:
            pungable = outs & 7 * pairs_in(concealed)
            total += weights.useful * log(chances) + weights.pungable * log(size(pungable) + 1.5)
            total += weights.outer_pungable * size(pungable & _OUTER)
        else:
            total += weights.waits * log(chances)
            total += weights.thrown_waits * size(outs & 7 * pack(self._thrown)) / chances
        return exp(total)

    def worth(self, routes: dict[Goal, Route], concealed: Tiles, melds: Melds, delay: int) -> float:
        """The points to expect from winning, and from kongs still to come."""
        overlap, income = self.weights.overlap, self.weights.income
        promises = 0.0
        for goal, route in routes.items():
            promises += self.promise(goal, route, concealed, melds, delay) ** overlap
        pungs = pack([meld.tile for meld in melds if meld.kind == "pung"])
        return float(promises ** (1 / overlap)) + (
            self._by_now(income.live_triplet, triplets_in(concealed) & self._one_unseen)
            + self._by_now(income.live_pung, pungs & self._one_unseen)
            + self._by_now(income.live_pair, pairs_in(concealed) & self._two_unseen)
        )

    def risk(self, tile: Tile) -> float:
        """The points that a discard may cost, by giving a win, a kong or a pung."""
        weights = self.weights.danger
        suit, rank = divmod(tile, RANKS)
        around = (self.unseen >> suit * SUIT_BITS & ONE_SUIT) << 2 * TILE_BITS >> rank * TILE_BITS
        far_below, below, copies = around & 7, around >> 3 & 7, around >> 6 & 7
        above, far_above = around >> 9 & 7, around >> 12 & 7
        runs = far_below * below + below * above + above * far_above
        low_flank = rank < 3 or tile - 3 in self._thrown
        high_flank = rank >= RANKS - 3 or tile + 3 in self._thrown
        risk = exp(
            weights.by_unseen_copies[copies]
            + weights.late * self.lateness
            + weights.runs * log(runs + 1.5)
            + weights.just_thrown * (tile in self._just_thrown)
            + weights.thrown * (tile in self._thrown)
            + weights.flanks_thrown * (low_flank and high_flank)
        )
        if copies == COPIES - 1:
            risk -= self._by_now(self.weights.income.fresh_discard, ONE[tile])
        return risk

    def dice(self, concealed: Tiles, melds: Melds) -> float:
        """What the two turned-up tiles add for a ready hand: a kong flower, or a blast."""
        weights, share = self.weights.dice, self.table_share
        values = {
            wait: value_of([*patterns_in(concealed + ONE[wait], melds), "kong_flower"])
            for wait in self.rules.waits(concealed, melds)
        }
        flowers = sum(size(self.unseen & 7 * ONE[wait]) * value for wait, value in values.items())
        blast = weights.blast * max(values.values()) * self.lateness * share
        return (weights.lock + weights.flower * flowers / size(self.unseen) + blast) * share

    def _by_now(self, weights: tuple[float, float], each: Tiles) -> float:
        at_the_deal, late = weights
        return (at_the_deal + late * self.lateness) * self.table_share * each.bit_count()

    def _shape(self, goal: Goal, route: Route, concealed: Tiles, melds: Melds) -> int:
        steps, useful = route
        match goal:
            case "all_pungs":
                return pairs_lacking(concealed, melds)
            case "seven_pairs":
                return fours(concealed).bit_count()
            case "all_258":
                return isinstance(self.rules, Hunan) and not self.rules.all_258_self_draw_only
        held = kinds(concealed)
        if goal == "pure_suit":
            held &= ONE_SUIT << useful.bit_length() // SUIT_BITS * SUIT_BITS
        return (held & held >> TILE_BITS & _OPEN_AT_BOTH_ENDS).bit_count() if steps else 0
