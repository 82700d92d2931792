"""The payments that all three games share: kongs and piao."""

from games.mahjong.board import Board
from games.mahjong.melds import Meld
from games.mahjong.results import Payment, Payout, Score


def kong_payout(board: Board, maker: int, kong: Meld, feeder: int | None) -> Payout:
    others = board.others(maker)
    if feeder is not None:
        return Payout((Payment(feeder, maker, {"kong": len(others)}),), kong)
    points = 2 if kong.kind == "concealed_kong" else 1
    return Payout(tuple(Payment(other.seat, maker, {"kong": points}) for other in others), kong)


def with_piao(board: Board, score: Score) -> Score:
    piao = [player.piao for player in board.players]
    payments = tuple(
        Payment(payer, winner, {**parts, "piao": piao[payer] + piao[winner]})
        for payer, winner, parts in score.payments
    )
    return score._replace(payments=payments)


def points_after(payout: Payout, before: list[int]) -> list[int]:
    points = list(before)
    for payment in payout.payments:
        points[payment.payer] -= payment.points
        points[payment.receiver] += payment.points
    return points
