"""Opening gold hands: seats, fees, stakes and terms, in one transaction."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from secrets import SystemRandom

from django.db import transaction
from django.utils import timezone

from accounts import sql
from accounts.door.models import Maintenance
from accounts.wallets import ledger
from accounts.wallets.models import Hold, House, Posting
from games.mahjong.variants import rules_for
from games.rooms.admission import Standing, barred, standings
from games.rooms.models import GOLD, TABLE_SIZE, GoldTable, Room, Ticket
from games.rooms.parties import Group
from games.tables import services as tables
from games.tables.models import Hand, Participant, Seat, Table

lots = SystemRandom()


@transaction.atomic
def deal(room: Room, groups: Sequence[Group]) -> list[Hand]:
    """Passes over a group if anybody has changed their mind or their gold since it was formed."""
    locked = tables.lock_all([table_id for group in groups for table_id in group.table_ids])
    wallets = ledger.lock(user_id for group in groups for user_id in group.people)
    now = timezone.now()  # read once, so that the hand and its limits belong to one day
    people, seats = standings(wallets, at=now), tables.seats_at(locked)
    queued = {user_id for user_id, room_id in _lock_tickets(people) if room_id == room.pk}
    unwelcome = barred(room, people)
    groups = [
        group
        for group in groups
        if all(locked[key].is_open and locked[key].is_idle for key in group.table_ids)
        and _all_are_asking(group, seats, queued)
        and group.people.isdisjoint(unwelcome)
    ]
    if not groups or Maintenance.current().is_on:
        return []
    _leave_queue(room, [user_id for group in groups for user_id in group.people], now)
    seating = _seat(room, dict(zip(_tables_for(room, groups, locked), groups, strict=True)), seats)
    dealers = _next_dealers(seating)
    openings = [
        _opening(room, table, at_table, dealers.get(table), people, now)
        for table, at_table in seating.items()
    ]
    hands = tables.start_hands(openings)
    _take_fees_and_stakes(openings)
    return hands


def _all_are_asking(group: Group, seats: Mapping[int, list[Seat]], queued: set[int]) -> bool:
    seated = [seat for table_id in group.table_ids for seat in seats[table_id] if seat.user_id]
    asking = {seat.user_id: seat.is_ready for seat in seated}
    asking |= dict.fromkeys(group.people & queued, True)
    return asking == dict.fromkeys(group.people, True)


def _leave_queue(room: Room, user_ids: Collection[int], now: datetime) -> None:
    sql.run("DELETE FROM rooms_ticket WHERE user_id IN (%s)", user_ids)
    renew = "UPDATE rooms_waiver SET used_at = %s WHERE room_id = %s AND user_id IN (%s)"
    sql.run(renew, now, room.pk, user_ids)


def _tables_for(room: Room, groups: Sequence[Group], locked: Mapping[int, Table]) -> list[Table]:
    """The table of each group's largest party, or else a new one. Their others close."""
    for group in groups:
        for table_id in group.table_ids[1:]:
            tables.close(locked[table_id])
    chosen = [
        locked[group.table_ids[0]] if group.table_ids else Table(host=GOLD, size=TABLE_SIZE)
        for group in groups
    ]
    sql.insert(new := [table for table in chosen if table.pk is None])
    sql.insert([GoldTable(table_id=table.pk, room_id=room.pk) for table in new])
    return chosen


def _seat(
    room: Room, groups: Mapping[Table, Group], seats: Mapping[int, list[Seat]]
) -> dict[Table, list[Seat]]:
    """People keep their seats. Newcomers, then bots, draw lots for the others."""
    seating, added = {}, []
    for table, group in groups.items():
        kept = [seat for seat in seats.get(table.pk, ()) if seat.user_id]
        free = list(set(range(TABLE_SIZE)) - {seat.position for seat in kept})
        lots.shuffle(free)
        newcomers = sorted(group.people - {seat.user_id for seat in kept})
        new = [Seat(table=table, position=free.pop(), user_id=user_id) for user_id in newcomers]
        new += [Seat(table=table, position=position, bot=room.bot) for position in free]
        seating[table] = sorted(kept + new, key=lambda seat: seat.position)
        added += new
    if added:
        unseat_bots = "DELETE FROM tables_seat WHERE table_id IN (%s) AND bot <> ''"
        sql.run(unseat_bots, [table.pk for table in groups])
        sql.insert(added)
    return seating


def _next_dealers(seating: Mapping[Table, list[Seat]]) -> dict[Table, int | None]:
    """The rules say who deals next only where the same four play on."""
    last_time = defaultdict(list)
    for hand_id, user_id in _players([table.hand_id for table in seating if table.hand_id]):
        last_time[hand_id].append(user_id)
    return {
        table: table.hand.next_dealer
        for table, seats in seating.items()
        if table.hand and last_time[table.hand.pk] == [seat.user_id for seat in seats]
    }


def _opening(
    room: Room,
    table: Table,
    seats: list[Seat],
    dealer: int | None,
    people: Mapping[int, Standing],
    now: datetime,
) -> tables.Opening:
    present = [people[seat.user_id] for seat in seats if seat.user_id]
    poorest = min(present, key=lambda standing: standing.gold)
    players = []
    for seat in seats:
        standing = poorest._replace(today=0) if seat.user_id is None else people[seat.user_id]
        players.append(seat.participant(stake=standing.gold - room.fee, today=standing.today))
    rules = rules_for(room.variant, {})
    return tables.opening(
        table,
        rules,
        players,
        dealer=tables.first_dealer(rules, TABLE_SIZE) if dealer is None else dealer,
        dealt_at=now,
        turn_seconds=room.turn_seconds,
        claim_seconds=room.claim_seconds,
        multiplier=room.multiplier_for(poorest.gold),
        fee=room.fee,
        daily_cap=poorest.daily_cap,
    )


def _take_fees_and_stakes(openings: Sequence[tables.Opening]) -> None:
    fees, holds = [], []
    for hand, players in openings:
        stakes = {player.user_id: player.stake for player in players if player.user_id}
        amounts: dict[ledger.Account, int] = dict.fromkeys(stakes, -hand.fee)
        fees.append(ledger.Transfer(hand.reference, amounts | {House.FEES: hand.fee * len(stakes)}))
        holds += [
            Hold(wallet_id=owner, reference=hand.reference, amount=stake)
            for owner, stake in stakes.items()
        ]
    ledger.post_all(Posting.Kind.FEE, fees)
    ledger.hold_all(holds)


@sql.prepared
def _lock_tickets(user_ids: Collection[int]) -> Iterable[tuple[int, int]]:
    """Asked for one room's, SQLite would read its whole queue for every batch."""
    tickets = Ticket.objects.select_for_update().filter(user__in=user_ids)
    return tickets.order_by("pk").values_list("pk", "room")


@sql.prepared
def _players(hand_ids: Collection[int]) -> Iterable[tuple[int, int | None]]:
    return Participant.objects.filter(hand__in=hand_ids).values_list("hand", "user")
