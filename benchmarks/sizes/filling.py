"""A year of a site: gold tables, friend matches and practice, in books that pass the audit."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from functools import cache
from importlib import import_module
from random import Random

from django.db import connection
from django.utils import timezone

from benchmarks.sizes.books import Books
from benchmarks.sizes.people import DAY, People
from benchmarks.sizes.rows import Rows, in_bulk, stamp
from benchmarks.sizes.specimens import Specimen, specimen, stored
from games.history.models import Played, Venue
from games.history.tallying import SUMS
from games.mahjong.gold import DEFAULT_DAILY_CAP, GoldTerms, Purse
from games.rooms.catalogue import GAMES
from games.rooms.friends.models import FRIENDS, FriendRoom
from games.rooms.models import GOLD, TABLE_SIZE, GoldTable, Room
from games.tables.models import Hand, HandRecord, Participant, Table

DAYS = 365
FEWEST_TODAY = 200
"""Hands enough to fill the day's leaderboard."""
SPECIMENS_A_GAME = 80
MATCH_LENGTH = 8
USUAL = (
    *[(GOLD, 4)] * 11,
    (GOLD, 3),
    (GOLD, 2),
    *[(GOLD, 1)] * 3,
    *[(FRIENDS, 4)] * 2,
    (FRIENDS, 1),
)
"""Sittings, as who hosts how many people. Alone in a friend room is practice."""
LARGEST = ((GOLD, 4),)
"""The hand that takes most room."""
_TALLY_YEAR = f"""
    INSERT INTO history_tally (user_id, variant, room, {", ".join(SUMS)}, best_points, best_hand_id)
    SELECT user_id, variant, room, {", ".join(f"sum({name})" for name in SUMS)},
        max(best_points), best_hand_id
    FROM history_daytally GROUP BY user_id, variant, room
"""  # noqa: S608 (SQLite takes the bare column from the row of the `max`)


def fill(accounts: int, hands: int, sittings: Sequence[tuple[str, int]] = USUAL) -> None:
    specimens = {
        variant: _specimens(variant, min(hands // 100, SPECIMENS_A_GAME)) for variant in GAMES
    }
    with in_bulk():
        Year(specimens, sittings, hands).live(accounts, hands)
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE tables_table SET hand_id = "
            "(SELECT max(id) FROM tables_hand WHERE table_id = tables_table.id)"
        )
        cursor.execute(import_module("games.history.migrations.0004_tally_past_days").TALLY_DAYS)
        cursor.execute(_TALLY_YEAR)


@cache
def _specimens(variant: str, count: int) -> list[Specimen]:
    rng = Random(variant)
    return [specimen(variant, rng) for _ in range(count)]


class Year:
    def __init__(
        self, specimens: dict[str, list[Specimen]], sittings: Sequence[tuple[str, int]], hands: int
    ) -> None:
        self._specimens, self._sittings, self._rng = specimens, sittings, Random(0)
        self._books = Books()
        self._people = People(self._books, self._rng, hands)
        self._rooms = list(Room.objects.order_by("-tier").prefetch_related("steps"))
        self._tables = Rows(Table, "host", size=TABLE_SIZE, is_open=False)
        self._gold_tables = Rows(GoldTable, "table room")
        self._friend_rooms = Rows(
            FriendRoom, "table founder host variant hands active_at", ending="finished"
        )
        self._hands = Rows(
            Hand,
            "table variant options dealer seed next_dealer multiplier fee dealt_at ended_at",
            status=Hand.Status.SETTLED,
            daily_cap=DEFAULT_DAILY_CAP,
            turn_seconds=15,
            claim_seconds=8,
        )
        self._records = Rows(HandRecord, "hand data")
        self._seats = Rows(Participant, "hand position user bot stake today outcome points gain")
        self._played = Rows(Played, "user hand day variant room opens_match outcome points gain")
        self._checked_in: set[int] = set()

    def live(self, accounts: int, hands: int) -> None:
        """A tenth of the accounts come on the first day. The last day is today, up to now."""
        now = timezone.localtime()
        for passed in range(1, DAYS + 1):
            day = now.date() - timedelta(days=DAYS - passed)
            start = datetime.combine(day, time.min, now.tzinfo).timestamp()
            length = min(DAY, now.timestamp() - start) * 0.95
            while self._people.users.count < accounts * (DAYS + 9 * passed) // (10 * DAYS):
                self._people.join(start)
            first, last = self._hands.count, hands * passed // DAYS
            if passed < DAYS:
                last = min(last, hands - FEWEST_TODAY)
            while (done := self._hands.count) < last:
                at = start + length * (done - first + 0.1) / (last - first)
                self._sit(str(day), at, most=hands - done)
            self._books.close_day(day, is_last=passed == DAYS)
            self._checked_in.clear()

    def _sit(self, day: str, at: float, most: int) -> None:
        rng, when = self._rng, stamp(at)
        (host, count), variant = rng.choice(self._sittings), rng.choice(list(GAMES))
        people, table, room = self._people.pick(count), self._tables.add(host), None
        length = MATCH_LENGTH if (host, count) == (FRIENDS, 4) else rng.randint(1, 6)
        if host == GOLD:
            poorest = min(self._books.balances[player] for player in people)
            rooms = [room for room in self._rooms if room.variant == variant]
            room = next((room for room in rooms if room.min_gold <= poorest), rooms[-1])
            self._gold_tables.add(table, room.pk)
            venue = Venue[Room.Tier(room.tier).name].value
        else:
            venue, hands = ("friends", length) if count > 1 else ("practice", None)
            self._friend_rooms.add(table, people[0], people[0], variant, hands, when)
        seats = [*people, *[None] * (TABLE_SIZE - count)]
        for number in range(min(length, most)):
            shown = rng.choice(self._specimens[variant])
            hand, gains = self._play(shown, table, room, seats, day, when)
            for player, (outcome, points), gain in zip(people, shown.results, gains, strict=False):
                opens = venue == "friends" and not number
                self._played.add(player, hand, day, variant, venue, opens, outcome, points, gain)
        self._people.mingle(people, table, hand, at)

    def _play(
        self, shown: Specimen, table: int, room: Room | None, seats: list, day: str, at: str
    ) -> tuple[int, list[int]]:
        hand, fee, multiplier, record = self._hands.count + 1, 0, None, shown.record
        stakes = today = gains = [0] * TABLE_SIZE
        if room:
            books, people = self._books, list(filter(None, seats))
            for player in people:
                self._grant(player, room, hand, day, at)
            fee, multiplier = room.fee, room.steps.all()[0].multiplier
            books.post("fee", f"hand:{hand}", at, dict.fromkeys(people, -fee), "fees", None)
            poorest = min(books.balances[player] for player in people)
            stakes = [books.balances[player] if player else poorest for player in seats]
            today = [books.today[player] for player in seats]
            terms = GoldTerms(multiplier, stakes, today)
            gains = Purse(terms, shown.payouts).gains
            record = record | {"gold": terms._asdict()}
            books.post(
                "play", f"hand:{hand}", at, dict(zip(people, gains, strict=False)), "bots", day
            )
        self._hands.add(table, *shown.terms, multiplier, fee, at, at)
        self._records.add(hand, stored(HandRecord, "data", record))
        for seat, player in enumerate(seats):
            purse, bot = (stakes[seat], today[seat]), "" if player else "strong"
            self._seats.add(hand, seat, player, bot, *purse, *shown.results[seat], gains[seat])
        return hand, gains

    def _grant(self, player: int, room: Room, hand: int, day: str, at: str) -> None:
        """Everybody checks in on each day that they play for gold, and nobody is left broke."""
        if player not in self._checked_in:
            self._checked_in.add(player)
            self._books.post(
                "check_in", f"user:{player}:{day}", at, {player: 2_000}, "grants", None
            )
        if self._books.balances[player] <= room.fee:
            self._books.post("relief", f"user:{player}:{hand}", at, {player: 3_000}, "grants", None)
