"""Entering each hand in its players' histories, as it is settled."""

from typing import Any

from django.utils import timezone

from games.history.models import Played, Tally, Venue
from games.rooms.models import Room
from games.tables.models import Hand, Participant, Table
from games.tables.play import Play

WINS = (Participant.Outcome.WIN, Participant.Outcome.SELF_DRAW)
SUMS = ("hands", "wins", "self_draws", "deal_ins", "points", "gain")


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
    kind = {"variant": hand.variant, "room": room}
    tallies = {user_id: Tally(user_id=user_id, **kind) for user_id in people}
    kept = Tally.objects.select_for_update().filter(user__in=people, **kind)
    tallies |= {tally.user_id: tally for tally in kept}
    Tally.objects.bulk_create(
        [_add(row, tallies[row.user_id]) for row in rows],
        update_conflicts=True,
        unique_fields=["user", *kind],
        update_fields=[*SUMS, "best_points", "best_hand"],
    )


def venue_of(table_id: int) -> Venue:
    tier, hands = Table.objects.values_list("gold__room__tier", "friends__hands").get(pk=table_id)
    if tier:
        return Venue[Room.Tier(tier).name]
    return Venue.FRIENDS if hands else Venue.PRACTICE


def _earlier_players(hand: Hand) -> set[int]:
    earlier = Participant.objects.filter(hand__table=hand.table_id, hand__lt=hand.pk)
    return set(earlier.values_list("user", flat=True))


def _add(row: Played, tally: Tally) -> Tally:
    tally.hands += 1
    tally.wins += row.outcome in WINS
    tally.self_draws += row.outcome == Participant.Outcome.SELF_DRAW
    tally.deal_ins += row.outcome == Participant.Outcome.DEAL_IN
    tally.points += row.points
    tally.gain += row.gain
    if row.outcome in WINS and (tally.best_hand_id is None or row.points >= tally.best_points):
        tally.best_points, tally.best_hand_id = row.points, row.hand_id
    return tally
