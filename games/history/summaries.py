"""How a settled hand ended, seat by seat."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.history.replays import name_of, record_of
from games.mahjong.records import replay
from games.mahjong.tiles import NAMES, Tile, unpack
from games.rooms import words
from games.rooms.catalogue import GAMES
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


def names(tiles: Iterable[Tile]) -> list[str]:
    return [NAMES[tile] for tile in tiles]


def summary_of(hand: Hand, players: Sequence[Participant]) -> Summary:
    end = replay(record_of(hand))
    assert end.result is not None
    _, showdown, score = end.result
    wins = showdown.tiles if showdown else {}
    seats = [
        FinalSeat(
            player=player,
            name=name_of(player),
            piao=held.piao,
            groups=[*(names(meld.tiles) for meld in held.melds), names(unpack(held.concealed))],
            won_on=names(wins.get(held.seat, ())),
            way=str(words.WAYS[showdown.way]) if showdown and held.seat in wins else "",
            dealt_in=showdown is not None and showdown.payer == held.seat,
        )
        for player, held in zip(players, end.board.players, strict=True)
    ]
    birds = names(bird.tile for bird in score.birds)
    options = list(words.options(end.rules))
    return Summary(str(GAMES[hand.variant].name), options, showdown is None, birds, seats)
