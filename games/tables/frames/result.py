"""What is revealed when a hand ends."""

from games.mahjong.gold import Transfer
from games.mahjong.results import Payment
from games.mahjong.tiles import NAMES, unpack
from games.tables.frames.values import Json, meld_view, names
from games.tables.play import Play


def result_view(play: Play) -> Json | None:
    hand = play.hand
    if hand is None or hand.result is None:
        return None
    next_dealer, showdown, score = hand.result
    if purse := play.purse():
        paid = [list(map(_transfer, transfers)) for transfers in purse.transfers]
    else:
        paid = [list(map(_payment, payout.payments)) for payout in hand.payouts]
    wins = showdown.tiles if showdown else {}
    return {
        "way": showdown and showdown.way,
        "payer": showdown and showdown.payer,
        "winners": [{"seat": seat, "tiles": names(tiles)} for seat, tiles in wins.items()],
        "hands": [names(unpack(player.concealed)) for player in hand.board.players],
        "birds": [{"tile": NAMES[tile], "hits": hits} for tile, hits in score.birds],
        "worths": [worth._asdict() | {"tile": NAMES[worth.tile]} for worth in score.worths],
        "shares": [_payment(share) for share in score.shares],
        "payouts": [
            {"kong": payout.kong and meld_view(payout.kong), "payments": payments}
            for payout, payments in zip(hand.payouts, paid, strict=True)
        ],
        "next_dealer": next_dealer,
        "seed": play.terms.seed,
        "values": play.values,
    }


def _payment(payment: Payment) -> Json:
    return payment._asdict() | {"points": payment.points}


def _transfer(transfer: Transfer) -> Json:
    return _payment(transfer.payment) | {"gold": transfer.gold, "cuts": transfer.cuts}
