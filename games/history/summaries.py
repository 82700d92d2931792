"""How a settled hand ended, seat by seat."""

from typing import NamedTuple

from games.mahjong.tiles import NAMES, unpack
from games.rooms import words
from games.rooms.catalogue import BOT_NAMES, GAMES
from games.tables.archive import load_play
from games.tables.frames.values import names
from games.tables.models import Hand, Participant


class FinalSeat(NamedTuple):
    player: Participant
    name: str
    piao: int
    groups: list[list[str]]
    """Each meld, then the concealed tiles."""
    won_on: list[str]
    way: str
    dealt_in: bool


class Summary(NamedTuple):
    game: str
    options: list[str]
    is_drawn: bool
    birds: list[str]
    seats: list[FinalSeat]


def summary_of(hand: Hand) -> Summary | None:
    """None unless the hand is settled."""
    if hand.status != Hand.Status.SETTLED:
        return None
    play = load_play(hand)
    assert play.hand is not None
    assert play.hand.result is not None
    _, showdown, score = play.hand.result
    wins = showdown.tiles if showdown else {}
    seats = [
        FinalSeat(
            player=player,
            name=str(player.user or BOT_NAMES[held.seat]),
            piao=held.piao,
            groups=[*(names(meld.tiles) for meld in held.melds), names(unpack(held.concealed))],
            won_on=names(wins.get(held.seat, ())),
            way=str(words.WAYS[showdown.way]) if showdown and held.seat in wins else "",
            dealt_in=showdown is not None and showdown.payer == held.seat,
        )
        for player, held in zip(play.participants, play.hand.board.players, strict=True)
    ]
    birds = [NAMES[bird.tile] for bird in score.birds]
    options = list(words.options(play.rules))
    return Summary(str(GAMES[hand.variant].name), options, showdown is None, birds, seats)
