from itertools import count

import pytest

from accounts.models import BrowserUse
from accounts.sanctions.models import Sanction
from benchmarks import flags as benchmark
from games.moderation import flagging, pairs, tasks
from games.moderation.models import Flag
from games.tables.models import Hand, Participant, Table
from tests.accounts.people import device
from tests.games.moderation.helpers import press
from tests.games.rooms.helpers import player

numbers = count(1)


def hand(payer, winner, people=(0, 1, 2, 3)):
    number, parts = next(numbers), {payer: ("deal_in", -300), winner: ("win", 300)}
    return [pairs.Result(number, number, each, *parts.get(each, ("", 0))) for each in people]


def store(hands):
    for seats in hands:
        table = Table.objects.create(host="gold", size=4, is_open=False)
        terms = {"variant": "hunan", "options": {}, "dealer": 0, "multiplier": 300}
        stored = Hand.objects.create(table=table, status="settled", **terms)
        Participant.objects.bulk_create(
            Participant(hand=stored, position=at, user_id=s.user, outcome=s.outcome, gain=s.gain)
            for at, s in enumerate(seats)
        )


@pytest.mark.parametrize(
    ("discards", "is_flagged"),
    [
        ([(0, 1)], True),
        ([(0, 1), (0, 2), (0, 3)], False),  # a weak player
        ([(0, 1), (2, 1), (3, 1)], False),  # a strong one
        ([(0, 1), (1, 0)], False),  # gold flows both ways
    ],
)
def test_feeding_is_told_from_skill(discards, is_flagged):
    hands = [hand(*discard) for discard in discards * 20]
    assert [other for other, _ in pairs.beneficiaries(0, hands)] == [1] * is_flagged


def test_meeting_often_counts_only_where_there_are_others_to_meet():
    in_a_crowd = [hand(None, None, (0, 1, 10 + n, 50 + n)) for n in range(8)]
    assert [other for other, _ in pairs.companions(0, in_a_crowd)] == [1]
    assert not list(pairs.companions(0, in_a_crowd[1:]))
    assert not list(
        pairs.companions(0, [hand(None, None, (0, 1, 2, 3 + n % 2)) for n in range(50)])
    )


def test_the_task_flags_with_evidence_and_punishes_nobody(moderator):
    people = giver, taker, third, fourth = [player() for _ in range(4)]
    store(hand(giver, taker, people) for _ in range(12))
    onlooker = player()
    BrowserUse.objects.bulk_create(
        BrowserUse(user_id=user, browser="one") for user in (third, fourth, onlooker)
    )
    tasks.flag_pairs()
    found = set(Flag.objects.values_list("kind", "first", "second"))
    assert found == {("feeding", giver, taker), ("browser", third, fourth)}
    assert (Sanction.objects.count(), flagging.players_due()) == (0, [])
    url = f"/admin/moderation/flag/{Flag.objects.get(kind='feeding').pk}"
    assert "约有 3,600 金币" in device(moderator).get(f"{url}/change/").text
    assert press(moderator, f"{url}/dismiss/") == ""
    store([hand(giver, taker, people)])
    tasks.flag_pairs()
    assert Flag.objects.count() == 2


def test_simulated_cheats_are_found_and_honest_players_are_not():
    figures = benchmark.measure(clubs=1, size=4, rounds=25, variant="zhuanzhuan")
    assert (figures["feeding_found"], figures["feeding_honest_flagged"]) == (1, 0)
