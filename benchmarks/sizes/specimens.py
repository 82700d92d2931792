"""Hands that bots really play, in the form that the site stores, for a big site to repeat."""

from dataclasses import asdict
from random import Random
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Model

from games.bots.levels import LEVELS
from games.mahjong.results import Payout
from games.mahjong.variants import rules_for
from games.mahjong.view import view_of
from games.rooms.models import TABLE_SIZE
from games.tables import archive
from games.tables.models import Hand, Participant
from games.tables.play import Move, Play


class Specimen(NamedTuple):
    terms: tuple[str, str, int, str, int]
    """The hand's game, options, dealer, seed and next dealer."""
    record: dict[str, Any]
    payouts: list[Payout]
    results: list[tuple[str, int]]
    """Each seat's outcome and points."""


def specimen(variant: str, rng: Random) -> Specimen:
    options, dealer = asdict(rules_for(variant, {})), rng.randrange(TABLE_SIZE)
    hand = Hand(variant=variant, options=options, dealer=dealer, seed=rng.randbytes(32).hex())
    play = _played(hand, rng)
    record = archive.conclude(play)
    return Specimen(
        (variant, stored(Hand, "options", options), dealer, hand.seed, hand.next_dealer),
        record.data,
        play.hand.payouts,
        [(str(seat.outcome), seat.points) for seat in play.participants],
    )


def stored(model: type[Model], field: str, value: object) -> str:
    return model._meta.get_field(field).get_db_prep_save(value, connection)


def _played(hand: Hand, rng: Random) -> Play:
    """Every seat sends a random value and picks its piao, as a person does."""
    play = Play(hand, [Participant(position=seat) for seat in range(TABLE_SIZE)])
    for seat, decision in play.decisions().items():
        play.apply(Move(seat, rng.choice(decision.offers)))
    for seat in range(TABLE_SIZE):
        play.apply(Move(seat, f"value {rng.randbytes(16).hex()}"))
    play.hand.proceed()
    while not play.is_over:
        seat = next(iter(play.hand.offers))
        play.apply(Move(seat, str(LEVELS["normal"](view_of(play.hand, seat)))))
        play.hand.proceed()
    return play
