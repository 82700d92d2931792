"""Opening a gold hand: seats, fees, stakes and terms, in one transaction."""

from datetime import datetime
from secrets import SystemRandom

from django.db import transaction
from django.utils import timezone

from accounts.door.checks import kept_from_gold
from accounts.door.models import Maintenance
from accounts.wallets import ledger
from accounts.wallets.models import House, Posting
from games.mahjong.rules import Rules
from games.mahjong.variants import rules_for
from games.rooms.admission import Standing, standings
from games.rooms.models import GOLD, TABLE_SIZE, GoldTable, Room
from games.rooms.parties import Group
from games.tables import services as tables
from games.tables.models import Hand, Seat, Table

lots = SystemRandom()


@transaction.atomic
def deal(room: Room, group: Group) -> Hand | None:
    """Does nothing if anybody has changed their mind or their gold since the group was formed."""
    table_ids = [party.table_id for party in group.parties if party.table_id is not None]
    locked = {table_id: tables.lock(table_id) for table_id in sorted(table_ids)}
    if not all(table.is_open and table.is_idle for table in locked.values()):
        return None
    ledger.lock(group.people)
    now = timezone.now()  # read once, so that the hand and its limits belong to one day
    people = standings(group.people, at=now)
    tickets = room.tickets.filter(user__in=people)
    seated = Seat.objects.filter(table__in=table_ids).exclude(user=None)
    asking = {seat.user_id: seat.is_ready for seat in seated}
    asking |= dict.fromkeys(tickets.select_for_update().values_list("user", flat=True), True)
    if asking != dict.fromkeys(people, True) or any(s.bar_from(room) for s in people.values()):
        return None
    if Maintenance.current().is_on or kept_from_gold(people):
        return None
    tickets.delete()
    room.waivers.filter(user__in=people).update(used_at=now)
    for table_id in table_ids[1:]:
        tables.close(locked[table_id])
    table = locked[table_ids[0]] if table_ids else _open_table(room)
    return _start_hand(room, table, _fill_seats(room, table, group.people), people, now)


def _open_table(room: Room) -> Table:
    table = Table.objects.create(host=GOLD, size=TABLE_SIZE)
    GoldTable.objects.create(table=table, room=room)
    return table


def _fill_seats(room: Room, table: Table, people: frozenset[int]) -> list[Seat]:
    """People keep their seats. Newcomers, then bots, draw lots for the others."""
    table.seats.filter(user=None).delete()
    kept = list(table.seats.all())
    free = list(set(range(TABLE_SIZE)) - {seat.position for seat in kept})
    lots.shuffle(free)
    newcomers = sorted(people - {seat.user_id for seat in kept})
    added = [Seat(table=table, position=free.pop(), user_id=user_id) for user_id in newcomers]
    added += [Seat(table=table, position=position, bot=room.bot) for position in free]
    return sorted(kept + Seat.objects.bulk_create(added), key=lambda seat: seat.position)


def _start_hand(
    room: Room, table: Table, seats: list[Seat], people: dict[int, Standing], now: datetime
) -> Hand:
    poorest = min(people.values(), key=lambda standing: standing.gold)
    players = []
    for seat in seats:
        standing = poorest._replace(today=0) if seat.user_id is None else people[seat.user_id]
        players.append(seat.participant(stake=standing.gold - room.fee, today=standing.today))
    rules = rules_for(room.variant, {})
    hand = tables.start_hand(
        table,
        rules,
        players,
        dealer=_dealer(table, rules, seats),
        dealt_at=now,
        turn_seconds=room.turn_seconds,
        claim_seconds=room.claim_seconds,
        multiplier=room.multiplier_for(poorest.gold),
        fee=room.fee,
        daily_cap=poorest.daily_cap,
    )
    fees: dict[ledger.Account, int] = dict.fromkeys(people, -room.fee)
    ledger.post(Posting.Kind.FEE, hand.reference, fees | {House.FEES: room.fee * len(people)})
    ledger.hold(hand.reference, {p.user_id: p.stake for p in players if p.user_id is not None})
    return hand


def _dealer(table: Table, rules: Rules, seats: list[Seat]) -> int:
    """By the rules for the same four, and otherwise afresh."""
    if table.hand and table.hand.next_dealer is not None:
        last_time = list(table.hand.participants.values_list("user", flat=True))
        if last_time == [seat.user_id for seat in seats]:
            return table.hand.next_dealer
    return tables.first_dealer(rules, TABLE_SIZE)
