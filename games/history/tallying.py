"""Entering each hand in its players' histories, as it is settled."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from django.utils import timezone

from accounts import sql
from games.history.models import Played, Venue
from games.rooms.models import Room
from games.tables.models import Hand, Participant, Table
from games.tables.play import Play

Outcome = Participant.Outcome
WINS = (Outcome.WIN, Outcome.SELF_DRAW)
SUMS = ("hands", "wins", "self_draws", "deal_ins", "points", "gain")

# The ORM's upsert can only overwrite. Adding in the database needs no read and no lock.
_IS_BEST = "excluded.wins = 1 AND (kept.wins = 0 OR excluded.points >= kept.best_points)"
_COLUMNS = f"user_id, variant, room, {', '.join(SUMS)}, best_points, best_hand_id"
_ADDITIONS = f"""
    {", ".join(f"{name} = kept.{name} + excluded.{name}" for name in SUMS)},
    best_points = CASE WHEN {_IS_BEST} THEN excluded.best_points ELSE kept.best_points END,
    best_hand_id = CASE WHEN {_IS_BEST} THEN excluded.best_hand_id ELSE kept.best_hand_id END
"""
_ADD_TO_TALLY = f"""
    INSERT INTO history_tally AS kept ({_COLUMNS}) VALUES %s
    ON CONFLICT (user_id, variant, room) DO UPDATE SET {_ADDITIONS}
"""  # noqa: S608 (all of it is constant)
_ADD_TO_DAY = f"""
    INSERT INTO history_daytally AS kept ({_COLUMNS}, day, first_hand, last_hand) VALUES %s
    ON CONFLICT (user_id, day, variant, room) DO UPDATE SET {_ADDITIONS},
        first_hand = CASE WHEN excluded.first_hand < kept.first_hand
            THEN excluded.first_hand ELSE kept.first_hand END,
        last_hand = CASE WHEN excluded.last_hand > kept.last_hand
            THEN excluded.last_hand ELSE kept.last_hand END
"""  # noqa: S608


def enter(plays: Sequence[Play], **_: Any) -> None:
    """Receives `archive.folded`, inside the settlement's transaction."""
    venues = _venues_of({play.terms.table_id for play in plays})
    rows = [row for play in plays for row in _played(play, venues[play.terms.table_id])]
    sql.insert(rows)
    # A statement may add to a tally only once, and a player may have left one hand for another.
    by_player: defaultdict[int, list[Played]] = defaultdict(list)
    for row in rows:
        by_player[row.user_id].append(row)
    for one_each in zip_longest(*by_player.values()):
        tallies = [(_as_tally(row), row.day, row.hand_id) for row in one_each if row]
        sql.run(_ADD_TO_TALLY, [tally for tally, _day, _hand in tallies])
        sql.run(_ADD_TO_DAY, [(*tally, day, hand, hand) for tally, day, hand in tallies])


def venue_of(table_id: int) -> Venue:
    return _venues_of([table_id])[table_id]


def _venues_of(table_ids: Collection[int]) -> dict[int, Venue]:
    return {table_id: _venue(tier, hands) for table_id, tier, hands in _rooms_of(table_ids)}


@sql.prepared
def _rooms_of(table_ids: Collection[int]) -> Iterable[tuple[int, int | None, int | None]]:
    tables = Table.objects.filter(pk__in=table_ids)
    return tables.values_list("pk", "gold__room__tier", "friends__hands")


def _venue(tier: int | None, hands: int | None) -> Venue:
    if tier:
        return Venue[Room.Tier(tier).name]
    return Venue.FRIENDS if hands else Venue.PRACTICE


def _played(play: Play, room: Venue) -> Iterator[Played]:
    hand = play.terms
    day = timezone.localdate(hand.dealt_at)
    people = {player.user_id: player for player in play.participants if player.user_id}
    newcomers = people.keys() - _earlier_players(hand) if room == Venue.FRIENDS else set()
    for user_id, player in people.items():
        yield Played(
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


def _earlier_players(hand: Hand) -> set[int]:
    earlier = Participant.objects.filter(hand__table=hand.table_id, hand__lt=hand.pk)
    return set(earlier.values_list("user", flat=True))


def _as_tally(row: Played) -> tuple[Any, ...]:
    won = row.outcome in WINS
    counted = won, row.outcome == Outcome.SELF_DRAW, row.outcome == Outcome.DEAL_IN
    best = (row.points, row.hand_id) if won else (0, None)
    return row.user_id, row.variant, row.room, 1, *map(int, counted), row.points, row.gain, *best
