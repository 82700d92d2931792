"""A hand as a table plays it: the opening, then the engine, with who is on auto play.

It follows from the hand's rows and its moves alone, so the journal can rebuild it.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from games.bots import auto
from games.bots.levels import LEVELS
from games.mahjong import hand as engine
from games.mahjong.actions import TEXTS, parse_action
from games.mahjong.gold import GoldTerms, Purse
from games.mahjong.offers import Offers
from games.mahjong.rules import PIAO_PICKS
from games.mahjong.shuffle import commitment, shuffle
from games.mahjong.view import view_of
from games.mahjong.wall import Roll
from games.tables.models import Hand, Participant

BOTS = LEVELS
TIMEOUTS_BEFORE_AUTO_PLAY = 2

Cause: TypeAlias = Literal["player", "bot", "auto", "timeout"]


class Move(NamedTuple):
    seat: int
    text: str
    """`value HEX`, `piao N`, `auto on`, `auto off`, or one of the engine's actions."""
    cause: Cause = "player"

    @property
    def is_decision(self) -> bool:
        return not self.text.startswith(("value", "auto"))


class Decision(NamedTuple):
    number: int
    offers: tuple[str, ...]
    actions: Offers = ()
    """The same offers as the engine has them. Piao picks are not among its actions."""


_text_of = TEXTS.__getitem__
_PIAO_DECISION = Decision(0, tuple(f"piao {pick}" for pick in PIAO_PICKS))


class Play:
    def __init__(
        self, terms: Hand, participants: Sequence[Participant], moves: Iterable[Move] = ()
    ) -> None:
        self.terms = terms
        self.participants = participants
        self.rules = terms.rules
        self.commitment = commitment(terms.seed)
        self.moves: list[Move] = []
        self.on_auto: set[int] = set()
        self.values = [("" if player.bot else None) for player in participants]
        self.picks = [(None if self.rules.piao and not p.bot else 0) for p in participants]
        self.hand: engine.Hand | None = None
        """None until the opening is over and the wall is derived."""
        self.opening_roll: Roll | None = None
        self._purse: Purse | None = None
        self._timeouts_in_a_row: Counter[int] = Counter()
        for move in moves:
            self.apply(move)
            if self.hand:
                self.hand.proceed()

    @property
    def is_over(self) -> bool:
        return self.hand is not None and self.hand.result is not None

    @property
    def gold_terms(self) -> GoldTerms | None:
        if self.terms.multiplier is None:
            return None
        stakes = [player.stake for player in self.participants]
        today = [player.today for player in self.participants]
        return GoldTerms(self.terms.multiplier, stakes, today, self.terms.daily_cap)

    def purse(self) -> Purse | None:
        payouts = self.hand.payouts if self.hand else ()
        if self._purse is None or len(self._purse.transfers) != len(payouts):
            terms = self.gold_terms
            self._purse = terms and Purse(terms, payouts)
        return self._purse

    def decisions(self, *, beaten_too: bool = False) -> dict[int, Decision]:
        """Those of the seats now awaited."""
        if self.hand is None:
            return {seat: _PIAO_DECISION for seat, pick in enumerate(self.picks) if pick is None}
        return {
            seat: Decision(self.hand.times_asked[seat], tuple(map(_text_of, offers)), offers)
            for seat, offers in (self.hand.unanswered if beaten_too else self.hand.offers).items()
        }

    def awaits(self, seat: int) -> bool:
        return seat in self.hand.offers if self.hand else self.picks[seat] is None

    def empty_values(self) -> list[Move]:
        missing = [seat for seat, value in enumerate(self.values) if value is None]
        return [Move(seat, "value", "timeout") for seat in missing]

    def answer_for(self, seat: int, cause: Cause) -> list[Move]:
        """What a bot, auto play or a timeout does with a seat's decision."""
        if self.hand is None:
            return [Move(seat, "piao 0", cause)]
        choose = BOTS[self.participants[seat].bot] if cause == "bot" else auto.choose
        return [Move(seat, str(choose(view_of(self.hand, seat))), cause)]

    def apply(self, move: Move) -> None:
        """Make a move that is known to be on offer."""
        match move.text.partition(" "):
            case "value", _, value:
                self.values[move.seat] = value
            case "auto", _, "on":
                self.on_auto.add(move.seat)
            case "auto", _, _:
                self.on_auto.discard(move.seat)
                del self._timeouts_in_a_row[move.seat]
            case "piao", _, pick:
                self.picks[move.seat] = int(pick)
            case _:
                assert self.hand is not None
                self.hand.answer(move.seat, parse_action(move.text))
        if move.is_decision:
            self._count_timeouts(move)
        self.moves.append(move)
        if self.hand is None:
            self._deal_if_opened()

    def _count_timeouts(self, move: Move) -> None:
        if move.cause != "timeout":
            del self._timeouts_in_a_row[move.seat]
            return
        self._timeouts_in_a_row[move.seat] += 1
        if self._timeouts_in_a_row[move.seat] >= TIMEOUTS_BEFORE_AUTO_PLAY:
            self.on_auto.add(move.seat)

    def _deal_if_opened(self) -> None:
        values = [value for value in self.values if value is not None]
        picks = [pick for pick in self.picks if pick is not None]
        if len(values) == len(picks) == len(self.participants):
            deal, self.opening_roll = shuffle(self.terms.seed, values, self.terms.dealer)
            self.hand = engine.Hand(self.rules, deal, picks)
