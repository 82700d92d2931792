"""Entering each hand in its players' histories, as it is settled."""

from typing import Any

from django.db import connection
from django.utils import timezone

from games.history.models import Played, Venue
from games.rooms.models import Room
from games.tables.models import Hand, Participant, Table
from games.tables.play import Play

Outcome = Participant.Outcome
WINS = (Outcome.WIN, Outcome.SELF_DRAW)
SUMS = ("hands", "wins", "self_draws", "deal_ins", "points", "gain")

# The ORM's upsert can only overwrite. Adding in the database needs no read and no lock.
_IS_BEST = "excluded.wins = 1 AND (kept.wins = 0 OR excluded.points >= kept.best_points)"
_ADD_TO_TALLY = f"""
    INSERT INTO history_tally AS kept
        (user_id, variant, room, {", ".join(SUMS)}, best_points, best_hand_id)
    VALUES (%s, %s, %s, 1, %s, %s, %s, %s, %s, %s, %s)
    ON CONFLICT (user_id, variant, room) DO UPDATE SET
        {", ".join(f"{name} = kept.{name} + excluded.{name}" for name in SUMS)},
        best_points = CASE WHEN {_IS_BEST} THEN excluded.best_points ELSE kept.best_points END,
        best_hand_id = CASE WHEN {_IS_BEST} THEN excluded.best_hand_id ELSE kept.best_hand_id END
"""  # noqa: S608 (all of it is constant)


def enter(play: Play, **_: Any) -> None:
    """Receives `archive.folded`, inside the settlement's transaction."""
    hand, room = play.terms, venue_of(play.terms.table_id)
    day = timezone.localdate(hand.dealt_at)
    people = {player.user_id: player for player in play.participants if player.user_id}
    newcomers = people.keys() - _earlier_players(hand) if room == Venue.FRIENDS else set()
    rows = Played.objects.bulk_create(
        Played(
            user_id=user_id,
            hand_id=hand.pk,
            day=day,
            variant=hand.variant,
            room=room,
            opens_match=user_id in newcomers,
            outcome=player.outcome,
            points=player.points,
            gain=player.gain,
        )
        for user_id, player in people.items()
    )
    with connection.cursor() as cursor:
        cursor.executemany(_ADD_TO_TALLY, [_as_tally(row) for row in rows])


def venue_of(table_id: int) -> Venue:
    tier, hands = Table.objects.values_list("gold__room__tier", "friends__hands").get(pk=table_id)
    if tier:
        return Venue[Room.Tier(tier).name]
    return Venue.FRIENDS if hands else Venue.PRACTICE


def _earlier_players(hand: Hand) -> set[int]:
    earlier = Participant.objects.filter(hand__table=hand.table_id, hand__lt=hand.pk)
    return set(earlier.values_list("user", flat=True))


def _as_tally(row: Played) -> tuple[Any, ...]:
    won = row.outcome in WINS
    counted = won, row.outcome == Outcome.SELF_DRAW, row.outcome == Outcome.DEAL_IN
    best = (row.points, row.hand_id) if won else (0, None)
    return row.user_id, row.variant, row.room, *map(int, counted), row.points, row.gain, *best
