"""An example replayed, and laid out as a worked score."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.mahjong.records import replay
from games.mahjong.results import Payment
from games.mahjong.rules import Rules
from games.mahjong.tiles import Tile
from games.rooms import words
from games.rooms.catalogue import option_texts
from games.rooms.rulebook.examples import Example
from games.rooms.rulebook.pictures import Face, HandPicture, face, hand_picture


class Shown(NamedTuple):
    caption: str
    picture: HandPicture
    worths: list[str]


class Line(NamedTuple):
    payer: str
    receiver: str
    parts: list[tuple[str, int]]
    points: int


class Working(NamedTuple):
    example: Example
    options: list[tuple[str, str]]
    """Those that are not the defaults."""
    piao: str
    hands: list[Shown]
    birds: list[tuple[Face, str]]
    """Each with the seats that it hits."""
    kongs: list[Line]
    shares: list[Line]
    payments: list[Line]
    totals: list[tuple[str, int]]


def work_out(example: Example, defaults: Rules) -> Working:
    hand = replay(example.record(defaults.id))
    assert hand.result
    assert hand.result.showdown
    showdown, score = hand.result.showdown, hand.result.score
    seats = [words.seat(seat, len(hand.points)) for seat in range(len(hand.points))]

    def shown(caption: str, seat: int, won_on: tuple[Tile, ...]) -> Shown:
        player = hand.board.players[seat]
        return Shown(
            caption % {"seat": seats[seat], "way": words.WAYS[showdown.way]},
            hand_picture(player.concealed, player.melds, won_on),
            [words.worth(worth) for worth in score.worths if worth.seat == seat],
        )

    def line(payment: Payment) -> Line:
        parts = [(str(words.PARTS[part]), n) for part, n in payment.parts.items() if n]
        return Line(seats[payment.payer], seats[payment.receiver], parts, payment.points)

    hands = [shown(_("%(seat)s wins: %(way)s"), *win) for win in showdown.tiles.items()]
    hands += [
        shown(_("%(seat)s, on the best wait"), worth.seat, (worth.tile,))
        for worth in score.worths
        if worth.seat == showdown.payer
    ]
    return Working(
        example,
        options=[text for text in option_texts(hand.rules) if text not in option_texts(defaults)],
        piao=words.listed(f"{seats[seat]} {pick}" for seat, pick in enumerate(example.piao or ())),
        hands=hands,
        birds=[
            (face(tile), words.listed(seats[hit] for hit in hits)) for tile, hits in score.birds
        ],
        kongs=[line(each) for payments, kong in hand.payouts if kong for each in payments],
        shares=list(map(line, score.shares)),
        payments=list(map(line, score.payments)),
        totals=list(zip(seats, hand.points, strict=True)),
    )
