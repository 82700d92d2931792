import json

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.exceptions import ValidationError

from accounts import privacy, services
from accounts.models import User
from accounts.wallets.models import Entry
from games.rooms import queue
from games.rooms.friends.models import FriendRoom, SeatClaim
from games.rooms.models import Ticket
from games.tables import services as tables
from games.tables.models import HandRecord, Participant, Table
from tests.accounts.people import PASSWORD, device, errors, who
from tests.games.rooms.helpers import end_hand, finish_hand, gold_of, room, seated, table_of

CONFIRMED = {"password": PASSWORD, "understood": "on"}
pytestmark = pytest.mark.django_db


def data_of(user):
    return json.loads("".join(privacy.export(user)))


@pytest.fixture
def players():
    return list(User.objects.filter(pk__in=seated(room(), 20_000, 20_000)))


def test_the_download_has_a_hand_only_once_it_is_settled(players):
    me, other = players
    table = table_of(me.pk)
    assert data_of(me)["hands"] == []
    finish_hand(table)
    data = data_of(me)
    assert [hand["record"] for hand in data["hands"]] == [HandRecord.objects.get().data]
    assert sum(entry["amount"] for entry in data["ledger"]) == gold_of(me.pk)
    assert data["account"]["nickname"] == me.nickname
    assert not any(secret in json.dumps(data) for secret in (me.password, other.username))


def test_nobody_is_deleted_from_a_seat(players):
    me = players[0]
    client = device(me)
    assert "牌桌" in errors(client.post("/me/delete/", CONFIRMED))["__all__"]
    end_hand(table_of(me.pk))
    tables.leave(table_of(me.pk).pk, me.pk)  # the seat is kept until the hand is settled
    assert "牌桌" in errors(client.post("/me/delete/", CONFIRMED))["__all__"]
    assert who(client) == me.pk


def test_deletion_keeps_the_ledger_and_other_players_hands(players):
    me, other = players
    finish_hand(table_of(me.pk))
    queue.join(me.pk, room(tier=1))

    def history():
        return data_of(other)["hands"], [*Entry.objects.values()], [*Participant.objects.values()]

    before = history()
    assert device(me).post("/me/delete/", {"understood": "on"}).url == "/"
    assert history() == before
    assert not Ticket.objects.filter(user=me).exists()


def test_deletion_erases_the_person_and_frees_their_names(member):
    LogEntry.objects.log_actions(member.pk, [member], CHANGE)
    client = device(member)
    assert list(errors(client.post("/me/delete/", CONFIRMED | {"password": "x"}))) == ["password"]
    client.post("/me/delete/", CONFIRMED)
    services.rename(member, "复活")  # a request that was already under way
    gone = User.objects.get()
    left = str([*User.objects.values(), *LogEntry.objects.values()])
    assert not any(trace in left for trace in ("chen", "老陈", "复活", member.password))
    assert (gone.is_active, gone.browsers.count(), gone.sessions.count()) == (False, 0, 0)
    services.sign_up(None, username="chen", nickname="老陈", password="x", email=member.email)
    privacy.delete_account(User.objects.get(username="chen"))
    assert [str(user) for user in User.objects.all()] == ["已注销"] * 2


def test_deletion_withdraws_a_claim_to_a_seat(guest, member):
    table = Table.objects.create(size=4)
    friends = FriendRoom.objects.create(table=table, founder=member, host=member, hands=8)
    SeatClaim.objects.create(user=guest, room=friends, position=0)
    privacy.delete_account(guest)
    assert not SeatClaim.objects.exists()


def test_the_last_owner_stays():
    first, second = (User.objects.create_superuser(name) for name in ("first", "second"))
    privacy.delete_account(first)
    with pytest.raises(ValidationError, match="唯一的站长"):
        privacy.delete_account(second)
    assert list(User.objects.filter(is_superuser=True)) == [second]
