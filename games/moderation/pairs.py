"""What one player's recent hands say about those they play with. Statistics, with no database."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import comb
from typing import Any, NamedTuple, TypeAlias

HANDS_EXAMINED = 200
SINGLED_OUT = 1 / 50
ONE_WAY = 1 / 300
FEWEST_SITTINGS = 8
FEWEST_COMPANIONS = 12
HANDS_CITED = 10

Evidence: TypeAlias = dict[str, Any]


class Result(NamedTuple):
    """One seat's part in a settled gold hand."""

    hand: int
    table: int
    user: int | None
    outcome: str
    gain: int


Results: TypeAlias = Sequence[Result]
"""The seats of one hand."""


def companions(player: int, hands: Sequence[Results]) -> Iterator[tuple[int, Evidence]]:
    """Whoever is at half of the player's tables, and at thrice as many as the fourth commonest.

    Tables count, not hands, since strangers stay for hand after hand. In a club so small that
    everybody meets everybody, nobody stands out.
    """
    tables: defaultdict[int, set[int]] = defaultdict(set)
    for seats in hands:
        tables[seats[0].table].update(seat.user for seat in seats if seat.user is not None)
    met = Counter(other for people in tables.values() for other in people - {player})
    if len(met) < FEWEST_COMPANIONS:
        return
    *closest, (_, usual) = met.most_common(4)
    for other, together in closest:
        if together >= max(FEWEST_SITTINGS, len(tables) / 2, 3 * usual):
            shared = [seats[0].hand for seats in hands if other in (seat.user for seat in seats)]
            facts = {"together": together, "tables": len(tables), "usual": usual}
            yield other, facts | {"hands": shared[-HANDS_CITED:]}


def beneficiaries(player: int, hands: Sequence[Results]) -> Iterator[tuple[int, Evidence]]:
    """Whoever wins on the player's discards beyond what either one's skill explains.

    A weak player deals in to everybody, and a strong one wins from everybody. So all must be
    unlikely: that the player's deal-ins go to this one of three, that this one's wins come from
    the player, and that so few come back.
    """
    shared: defaultdict[int, list[tuple[Result, Result]]] = defaultdict(list)
    for seats in hands:
        own = next(seat for seat in seats if seat.user == player)
        for seat in seats:
            if seat.user is not None and seat is not own:
                shared[seat.user].append((own, seat))
    for other, pairs in shared.items():
        fed = [own.hand for own, its in pairs if (own.outcome, its.outcome) == ("deal_in", "win")]
        deal_ins = sum(own.outcome == "deal_in" for own, _ in pairs)
        wins = sum(its.outcome == "win" for _, its in pairs)
        gold = sum(_passed(own, its) - _passed(its, own) for own, its in pairs)
        returned = sum((own.outcome, its.outcome) == ("win", "deal_in") for own, its in pairs)
        if (
            gold > 0
            and _chance_of_at_least(len(fed), max(deal_ins, wins), one_in=3) < SINGLED_OUT
            and _chance_of_at_least(len(fed), len(fed) + returned, one_in=2) < ONE_WAY
        ):
            facts = {"shared": len(pairs), "fed": len(fed), "deal_ins": deal_ins, "wins": wins}
            yield other, facts | {"gold": gold, "hands": fed[-HANDS_CITED:]}


def _passed(loser: Result, winner: Result) -> int:
    return max(0, min(-loser.gain, winner.gain))


def _chance_of_at_least(hits: int, tries: int, one_in: int) -> float:
    ways: int = sum(comb(tries, n) * (one_in - 1) ** (tries - n) for n in range(hits, tries + 1))
    return float(ways / one_in**tries)
