"""What anybody at the table may see."""

from collections.abc import Container

from games.mahjong.hand import Hand
from games.mahjong.tiles import COPIES, EVERY_TILE, size
from games.tables.frames.values import Json, meld_view, milliseconds, names
from games.tables.models import Participant, Seat
from games.tables.play import Play
from games.tables.schedule import Schedule
from games.tables.snapshots import Snapshot

_UNDEALT: Json = {
    "piao": None,
    "concealed": 0,
    "melds": [],
    "river": [],
    "locked": False,
    "points": 0,
}


def table_view(snapshot: Snapshot, present: Container[int | None]) -> Json:
    seats: list[Json | None] = [None] * snapshot.table.size
    for seat in snapshot.seats:
        seats[seat.position] = _who(seat) | {
            "present": bool(seat.bot) or seat.user_id in present,
            "ready": bool(seat.bot) or seat.is_ready,
        }
    return {"id": snapshot.table.pk, "host": snapshot.host, "seats": seats}


def terms_view(play: Play) -> Json:
    terms = play.terms
    return {
        "id": terms.pk,
        "variant": terms.variant,
        "options": terms.options,
        "dealer": terms.dealer,
        "multiplier": terms.multiplier,
        "fee": terms.fee,
        "commitment": play.commitment,
    }


def progress_view(schedule: Schedule) -> Json:
    hand = schedule.play.hand
    return _progress(schedule, hand) if hand else _opening(schedule)


def entrant_view(play: Play, seat: int) -> Json:
    """The part of a player that no move changes."""
    player = play.participants[seat]
    return _who(player) | {"stake": play.purse() and player.stake}


def player_view(play: Play, seat: int) -> Json:
    purse = play.purse()
    tiles = _tiles(play.hand, seat) if play.hand else _UNDEALT
    return tiles | {"gain": purse and purse.gains[seat]}


def _opening(schedule: Schedule) -> Json:
    play = schedule.play
    deadline = schedule.piao_deadline if play.rules.piao else None
    return {
        "stage": "opening",
        "active": play.terms.dealer,
        "deadline": milliseconds(deadline),
        "seconds": deadline and play.terms.turn_seconds,
        "roll": None,
        "wall": COPIES * len(EVERY_TILE),
        "exposed": [],
        "kong_roll": None,
    }


def _progress(schedule: Schedule, hand: Hand) -> Json:
    turn = schedule.prompts[hand.active] if hand.stage == "turn" else None
    return {
        "stage": hand.stage,
        "active": hand.active,
        "deadline": turn and milliseconds(turn.deadline),
        "seconds": turn and turn.seconds,
        "roll": schedule.play.opening_roll,
        "wall": len(hand.board.wall),
        "exposed": [] if hand.stage == "discard" else names(hand.board.exposed),
        "kong_roll": hand.deal.dice[hand.rolls_used - 1] if hand.stage == "kong_blast" else None,
    }


def _who(place: Seat | Participant) -> Json:
    if (user := place.user) is None:
        return {"name": None, "avatar": None, "bot": place.bot}
    return {"name": user.nickname, "avatar": user.avatar, "bot": None}


def _tiles(hand: Hand, seat: int) -> Json:
    player = hand.board.players[seat]
    # A discard lies in its river from the start, where a player would have put it.
    discard = hand.board.exposed if (hand.stage, hand.active) == ("discard", seat) else ()
    return {
        "piao": player.piao if hand.rules.piao else None,
        "concealed": size(player.concealed),
        "melds": list(map(meld_view, player.melds)),
        "river": names([*player.river, *discard]),
        "locked": player.locked,
        "points": hand.points[seat],
    }
