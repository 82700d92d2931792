from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import BrowserUse
from accounts.wallets.models import DailyResult, Wallet
from games.rooms import matching, queue
from games.rooms.dealing import deal
from games.rooms.models import Room, Ticket, Waiver
from games.rooms.parties import Group, Party
from games.tables import services
from games.tables.models import Hand, Seat, Table
from tests.games.deals import DEALT_WIN
from tests.games.rooms.helpers import (
    ask_again,
    finish_hand,
    gold_of,
    let_pass,
    mark,
    player,
    queued,
    room,
    seated,
    set_gold,
    table_of,
)

pytestmark = pytest.mark.django_db


def bots_at(table):
    return table.seats.exclude(bot="").count()


def test_bots_sit_at_once_when_nobody_else_is_online():
    [alone] = queued(room(), 20_000)
    matching.match(room().pk)
    table = table_of(alone)
    assert (bots_at(table), table.is_playing, Ticket.objects.count()) == (3, True, 0)


def test_bots_wait_eight_seconds_while_somebody_else_is_online():
    seated(room(variant="hunan"), 20_000)
    [waiting] = queued(room(), 20_000)
    let_pass(6)
    matching.match(room().pk)
    assert table_of(waiting) is None
    let_pass(2)
    matching.match(room().pk)
    assert bots_at(table_of(waiting)) == 3


def test_the_first_four_fill_a_table_and_the_fifth_waits():
    *four, fifth = queued(room(), *[20_000] * 5)
    queued(room(variant="hunan"), 20_000)
    matching.match(room().pk)
    assert set(Seat.objects.values_list("user", flat=True)) == set(four)
    assert Ticket.objects.filter(user=fifth).exists()


def test_the_deal_takes_fees_and_holds_the_rest_as_stakes():
    rich, poor = seated(room(), 50_000, 10_000)
    hand = table_of(rich).hand
    assert (hand.multiplier, hand.fee, hand.turn_seconds, hand.claim_seconds) == (300, 60, 15, 8)
    stakes = dict(hand.participants.values_list("user", "stake"))
    assert stakes == {rich: 49_940, poor: 9_940, None: 9_940}
    assert set(Wallet.objects.values_list("balance", "held")) == {(49_940,) * 2, (9_940,) * 2}


@pytest.mark.parametrize(
    ("poorest", "multiplier"),
    [(40_000, 1_000), (99_999, 1_000), (100_000, 2_000), (400_000, 5_000)],
)
def test_a_floating_multiplier_goes_by_the_poorest_before_the_fee(poorest, multiplier):
    rich, _ = seated(room(Room.Tier.INTERMEDIATE), 600_000, poorest)
    assert table_of(rich).hand.multiplier == multiplier


@pytest.mark.parametrize(
    ("gold", "bar"), [(9_999, "too_poor"), (10_000, None), (200_000, None), (200_001, "too_rich")]
)
def test_entry_limits_are_inclusive(gold, bar):
    if bar:
        with pytest.raises(queue.BarredError, match=bar):
            queued(room(), gold)
    else:
        queued(room(), gold)
    assert Ticket.objects.exists() == (bar is None)


@pytest.mark.parametrize("net", [200_000_000, -200_000_000])
def test_the_daily_cap_closes_the_rooms(net):
    user_id = player()
    DailyResult.objects.create(wallet_id=user_id, day=timezone.localdate(), net=net)
    with pytest.raises(queue.BarredError, match="capped"):
        queue.join(user_id, room())


def test_a_deal_on_the_stroke_of_midnight_takes_its_limits_from_its_own_day(monkeypatch):
    [user_id] = queued(room(), 20_000)
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    before = midnight - timedelta(microseconds=1)
    DailyResult.objects.create(wallet_id=user_id, day=before.date(), net=500)
    clock = iter([before])
    monkeypatch.setattr(timezone, "now", lambda: next(clock, midnight))
    [hand] = deal(room(), [Group([Party(frozenset([user_id]), before)])])
    assert (hand.dealt_at, hand.participants.get(user=user_id).today) == (before, 500)


def test_an_absent_player_is_passed_over_and_then_dropped():
    [gone] = queued(room(), 20_000)
    for seconds, keeps_ticket in (6, True), (61, False):
        Ticket.objects.update(seen_at=timezone.now() - timedelta(seconds=seconds))
        matching.match(room().pk)
        assert (Ticket.objects.exists(), gold_of(gone)) == (keeps_ticket, 20_000)


def test_a_player_has_one_ticket_or_one_seat():
    [user_id] = queued(room(), 20_000)
    queue.join(user_id, room(variant="hunan"))
    assert Ticket.objects.get().room == room(variant="hunan")
    matching.match(room(variant="hunan").pk)
    with pytest.raises(services.AlreadySeatedError):
        queue.join(user_id, room())
    assert not Ticket.objects.exists()
    assert not Seat.objects.get(user=user_id).is_leaving


def test_a_group_that_has_gone_stale_is_not_dealt():
    stays, cancels = queued(room(), 20_000, 20_000)
    group = Group([Party(frozenset([user_id]), timezone.now()) for user_id in (stays, cancels)])
    queue.cancel(cancels)
    assert deal(room(), [group]) == []
    assert (gold_of(stays), Ticket.objects.get().pk) == (20_000, stays)


def test_a_player_who_has_moved_to_another_queue_is_not_dealt_in_the_first():
    [user_id] = queued(room(), 20_000)
    group = Group([Party(frozenset([user_id]), timezone.now())])
    queue.join(user_id, room(variant="hunan"))
    assert deal(room(), [group]) == []
    assert Ticket.objects.get().room == room(variant="hunan")


def test_nobody_is_dealt_again_without_asking():
    [user_id] = seated(room(), 20_000)
    finish_hand(table_of(user_id))
    let_pass(18)
    matching.match(room().pk)
    assert table_of(user_id).is_idle
    let_pass(2)
    matching.match(room().pk)
    assert (table_of(user_id), Table.objects.get().is_open, Hand.objects.count()) == (
        None,
        False,
        1,
    )


def test_a_player_who_asked_but_has_gone_is_not_dealt():
    [user_id] = seated(room(), 20_000)
    finish_hand(table := table_of(user_id))
    ask_again(user_id)
    mark(table.pk, user_id, "absent")
    let_pass(20)
    matching.match(room().pk)
    assert Hand.objects.count() == 1


def test_the_same_four_keep_their_seats_and_the_dealer_moves_by_the_rules():
    people = seated(room(), *[50_000] * 4)
    seats = list(Seat.objects.values_list("user", "position"))
    for _ in range(3):
        play = finish_hand(table_of(people[0]))
        ask_again(*people[:3])
        matching.match(room().pk)
        assert table_of(people[0]).is_idle
        ask_again(people[3])
        matching.match(room().pk)
        assert table_of(people[0]).hand.dealer == play.hand.result.next_dealer
    assert list(Seat.objects.values_list("user", "position")) == seats


def test_a_bot_takes_the_seat_of_one_who_left_in_mid_hand():
    leaves, *stay = seated(room(), *[50_000] * 4)
    table = table_of(leaves)
    services.leave(table.pk, leaves)
    assert table_of(leaves) == table
    finish_hand(table)
    ask_again(*stay)
    matching.match(room().pk)
    assert (table_of(leaves), table_of(stay[0]).is_playing, bots_at(table)) == (None, True, 1)


def test_a_bot_gives_up_its_seat_to_somebody_waiting():
    [regular] = seated(room(), 50_000)
    finish_hand(table := table_of(regular))
    [newcomer] = queued(room(), 20_000)
    let_pass(5)
    matching.match(room().pk)
    assert table_of(newcomer) is None
    ask_again(regular)
    matching.match(room().pk)
    assert (table_of(newcomer), bots_at(table)) == (table, 2)


def test_nobody_in_the_queue_waits_past_eight_seconds_for_an_undecided_player():
    [undecided] = seated(room(), 50_000)
    finish_hand(table_of(undecided))
    [newcomer] = queued(room(), 20_000)
    let_pass(8)
    matching.match(room().pk)
    assert bots_at(table_of(newcomer)) == 3


def test_a_table_that_has_closed_meanwhile_is_not_dealt_at():
    advanced = room(Room.Tier.ADVANCED)
    leaves, *stay = seated(advanced, *[900_000] * 4)
    finish_hand(table := table_of(leaves))
    services.leave(table.pk, leaves)
    ask_again(*stay)
    matching.match(advanced.pk)
    queue.join(leaves, advanced)
    at_table = Party(frozenset(stay), timezone.now(), table_id=table.pk)
    assert deal(advanced, [Group([at_table, Party(frozenset([leaves]), timezone.now())])]) == []


def test_part_bot_tables_merge_between_hands():
    people = [*seated(room(), 50_000), *seated(room(), 50_000, 50_000, 50_000)]
    small, large = table_of(people[0]), table_of(people[1])
    for table in small, large:
        finish_hand(table)
    ask_again(*people)
    matching.match(room().pk)
    assert {table_of(user_id) for user_id in people} == {large}
    assert list(Table.objects.filter(is_open=True)) == [large]


def test_entry_is_checked_again_before_every_hand(stack):
    stack(**DEALT_WIN)
    [winner] = seated(room(), 200_000)
    finish_hand(table_of(winner))
    ask_again(winner)
    matching.match(room().pk)
    assert (table_of(winner), gold_of(winner)) == (None, 200_000 - 60 + 1_800)


def test_a_ticket_is_dropped_when_its_holder_no_longer_fits():
    [user_id] = queued(room(), 20_000)
    set_gold(user_id, 9_999)
    matching.match(room().pk)
    assert (Ticket.objects.exists(), table_of(user_id)) == (False, None)


def test_a_short_table_without_bots_goes_back_to_the_queue():
    advanced = room(Room.Tier.ADVANCED)
    leaves, *stay = seated(advanced, *[900_000] * 4)
    finish_hand(table := table_of(leaves))
    services.leave(table.pk, leaves)
    ask_again(*stay)
    let_pass(60)
    matching.match(advanced.pk)
    assert set(Ticket.objects.values_list("user", flat=True)) == set(stay)
    assert not Seat.objects.exists()


def test_accounts_that_share_a_browser_are_not_matched_together():
    twin, other_twin, *others = queued(room(), *[20_000] * 5)
    BrowserUse.objects.bulk_create(BrowserUse(user_id=n, browser="a") for n in (twin, other_twin))
    let_pass(8)
    matching.match(room().pk)
    assert {table_of(user_id) for user_id in others} == {table_of(twin)}
    assert bots_at(table_of(other_twin)) == 3


def test_a_part_bot_table_waits_a_while_for_another_to_finish():
    [early], [late] = seated(room(), 50_000), seated(room(), 50_000)
    Hand.objects.update(dealt_at=timezone.now() - timedelta(seconds=60))
    finish_hand(table_of(early))
    ask_again(early)
    let_pass(25)
    matching.match(room().pk)
    assert table_of(early).is_idle
    finish_hand(table_of(late))
    ask_again(late)
    matching.match(room().pk)
    assert table_of(early) == table_of(late)


def test_it_does_not_wait_for_longer_than_half_a_minute():
    [early], _ = seated(room(), 50_000), seated(room(), 50_000)
    Hand.objects.update(dealt_at=timezone.now() - timedelta(seconds=60))
    finish_hand(table_of(early))
    ask_again(early)
    let_pass(30)
    matching.match(room().pk)
    assert table_of(early).is_playing


def test_a_long_wait_in_the_top_room_opens_the_one_below_for_as_long_as_they_play():
    [rich] = queued(room(Room.Tier.ADVANCED), 5_000_000)
    below = room(Room.Tier.INTERMEDIATE)
    for seconds, where in (18, room(Room.Tier.ADVANCED)), (2, below):
        let_pass(seconds)
        matching.match(where.pk)
        queue.step_down(rich)
        assert Ticket.objects.get().room == where
    for _ in range(2):
        matching.match(below.pk)
        assert table_of(rich).hand.multiplier == 5_000
        mark(table_of(rich).pk, rich, "present")
        finish_hand(table_of(rich))
        ask_again(rich)
    Waiver.objects.update(used_at=timezone.now() - Waiver.LASTS)
    matching.match(below.pk)
    assert table_of(rich) is None
