from datetime import timedelta

import msgspec
import pytest
from django.db.models import Sum
from django.utils import timezone

from accounts.wallets.models import DailyResult, Entry, Hold, House, Posting
from games.mahjong import records
from games.mahjong.gold import Purse
from games.mahjong.shuffle import shuffle
from games.rooms import settling
from games.rooms.models import Room
from games.tables import archive, services
from games.tables.frames.result import result_view
from games.tables.models import Hand, JournalEntry
from tests.games.deals import DEALT_WIN
from tests.games.rooms.helpers import end_hand, finish_hand, gold_of, room, seated, table_of

pytestmark = pytest.mark.django_db


def test_a_hand_is_settled_exactly_once(stack):
    stack(**DEALT_WIN)
    winner, loser = seated(room(), 20_000, 20_000)
    table = table_of(winner)
    settling.settle(table.hand.pk)
    assert Hand.objects.get().status == "playing"
    end_hand(table)
    for _ in range(2):
        settling.settle(table.hand.pk)
    entries = Entry.objects.filter(posting__kind=Posting.Kind.PLAY)
    assert {entry.wallet_id or entry.house: entry.amount for entry in entries} == {
        winner: 1_800,
        loser: -600,
        House.BOTS: -1_200,
    }
    assert (gold_of(winner), gold_of(loser)) == (21_740, 19_340)
    assert dict(DailyResult.objects.values_list("wallet", "net")) == {winner: 1_800, loser: -600}
    assert (Hold.objects.count(), JournalEntry.objects.count()) == (0, 0)


def test_a_hand_belongs_to_the_day_of_its_deal(stack):
    stack(**DEALT_WIN)
    [winner] = seated(room(), 20_000)
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    Hand.objects.update(dealt_at=midnight - timedelta(seconds=1))
    finish_hand(table_of(winner))
    assert DailyResult.objects.get().day == midnight.date() - timedelta(days=1)


@pytest.mark.parametrize("variant", ["zhuanzhuan", "hunan", "xiangyin"])
def test_the_record_gives_back_the_deal_the_gold_and_the_result(variant):
    for _ in range(5):
        people = seated(room(Room.Tier.NOVICE, variant), 1_000, 1_500)
        table = table_of(people[0])
        play = finish_hand(table)
        hand = Hand.objects.get(pk=table.hand.pk)
        stored = hand.record.data
        record = records.read_record(msgspec.json.encode(stored))
        replayed = records.replay(record)
        assert (
            replayed.deal.wall == shuffle(stored["seed"], stored["values"], hand.dealer).deal.wall
        )
        gains = Purse(records.gold_terms(record), replayed.payouts).gains
        for player in hand.participants.exclude(user=None):
            assert gold_of(player.user_id) == player.stake + gains[player.position]
        assert result_view(archive.load_play(hand)) == result_view(play)
        services.close(table)
    assert Entry.objects.aggregate(sum=Sum("amount"))["sum"] == 0


def test_a_void_refunds_the_fees_and_frees_the_stakes_once():
    people = seated(room(), 20_000, 30_000)
    for _ in range(2):
        settling.void(table_of(people[0]).pk)
    assert [gold_of(user_id) for user_id in people] == [20_000, 30_000]
    assert (Hold.objects.count(), Hand.objects.get().status) == (0, "void")
