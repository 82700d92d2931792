"""From points to gold: the multiplier, and the three limits on each payment."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from games.mahjong.results import Payment, Payout

DEFAULT_DAILY_CAP = 200_000_000

Limit: TypeAlias = Literal["per_opponent", "gain", "daily_gain", "loss", "daily_loss"]


class GoldTerms(NamedTuple):
    multiplier: int
    stakes: Sequence[int]
    today: Sequence[int]
    """Each seat's net result of play so far today."""
    daily_cap: int = DEFAULT_DAILY_CAP


@dataclass(slots=True)
class Transfer:
    """A payment in gold."""

    payment: Payment
    gold: int
    cuts: dict[Limit, int] = field(default_factory=dict)

    def cut_to(self, gold: int, limit: Limit) -> None:
        if gold < self.gold:
            self.cuts[limit] = self.gold - gold
            self.gold = gold


class Purse:
    """The gold that has moved in a hand, payout by payout."""

    def __init__(self, terms: GoldTerms, payouts: Iterable[Payout] = ()) -> None:
        self.terms = terms
        self.gains = [0] * len(terms.stakes)
        self.transfers: list[list[Transfer]] = []
        self._net_paid: Counter[tuple[int, int]] = Counter()
        for payout in payouts:
            self._pay(payout)

    def _pay(self, payout: Payout) -> None:
        multiplier, stakes, today, daily_cap = self.terms
        transfers = [Transfer(payment, payment.points * multiplier) for payment in payout.payments]
        for transfer in transfers:
            payer, receiver, _ = transfer.payment
            left = stakes[receiver] - self._net_paid[payer, receiver]
            _share([transfer], {"per_opponent": left})
        for seat, gain in enumerate(self.gains):
            _share(
                [transfer for transfer in transfers if transfer.payment.receiver == seat],
                {"gain": 2 * stakes[seat] - gain, "daily_gain": daily_cap - today[seat] - gain},
            )
        for seat, gain in enumerate(self.gains):
            _share(
                [transfer for transfer in transfers if transfer.payment.payer == seat],
                {"loss": stakes[seat] + gain, "daily_loss": daily_cap + today[seat] + gain},
            )
        for transfer in transfers:
            payer, receiver, _ = transfer.payment
            self.gains[payer] -= transfer.gold
            self.gains[receiver] += transfer.gold
            self._net_paid[payer, receiver] += transfer.gold
            self._net_paid[receiver, payer] -= transfer.gold
        self.transfers.append(transfers)


def _share(transfers: list[Transfer], left_under: dict[Limit, int]) -> None:
    """Cut the transfers in proportion, to fit the tightest limit."""
    limit = min(left_under, key=left_under.__getitem__)
    left = max(left_under[limit], 0)
    total = sum(transfer.gold for transfer in transfers)
    if total > left:
        for transfer in transfers:
            transfer.cut_to(transfer.gold * left // total, limit)
