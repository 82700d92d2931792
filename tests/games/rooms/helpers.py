"""Plays out hands in the database alone, as a table and the worker would."""

from datetime import timedelta

from django.db.models import F
from django.utils.crypto import get_random_string

from accounts.services import create_guest
from accounts.wallets import ledger
from accounts.wallets.models import House, Posting, Wallet
from games.rooms import matching, queue, settling
from games.rooms.models import Room, Ticket
from games.tables import archive, journal, services
from games.tables.models import Hand, Seat, Table


def room(tier=Room.Tier.BEGINNER, variant="zhuanzhuan"):
    return Room.objects.get(variant=variant, tier=tier)


def gold_of(user_id):
    return Wallet.objects.get(pk=user_id).balance


def set_gold(user_id, gold):
    change = gold - gold_of(user_id)
    amounts = {user_id: change, House.GRANTS: -change}
    ledger.post(Posting.Kind.WELCOME, get_random_string(12), amounts)


def player(gold=20_000):
    user_id = create_guest().pk
    set_gold(user_id, gold)
    return user_id


def queued(where, *golds):
    people = [player(gold) for gold in golds]
    for user_id in people:
        queue.join(user_id, where)
    return people


def let_pass(seconds):
    """Move every clock that matching reads into the past."""
    ago = timedelta(seconds=seconds)
    Ticket.objects.update(taken_at=F("taken_at") - ago)
    Hand.objects.update(ended_at=F("ended_at") - ago)


def seated(where, *golds):
    """People at a table of their own, connected, with a hand in play."""
    people = queued(where, *golds)
    Ticket.objects.update(taken_at=F("taken_at") - timedelta(seconds=where.bot_wait_seconds))
    matching.match(where.pk)
    Seat.objects.filter(user__in=people).update(is_present=True)
    return people


def table_of(user_id):
    return Table.objects.seating(user_id)


def end_hand(table):
    """Let auto play and the bots finish the table's hand."""
    play = archive.load_play(table.hand)
    while not play.is_over:
        if seat := [*play.decisions()][:1]:
            moves = play.answer_for(seat[0], "bot" if play.participants[seat[0]].bot else "auto")
        else:
            moves = play.empty_values()
        for move in moves:
            play.apply(move)
        if play.hand:
            play.hand.proceed()
    page = journal.Page(table, table.hand.pk, 0, play.moves, ends_hand=True)
    assert journal.commit([page]) == [None]
    return play


def finish_hand(table):
    play = end_hand(table)
    settling.settle(table.hand.pk)
    return play


def mark(table_id, user_id, state):
    [seat] = services.mark([services.Mark(table_id, user_id, state)])
    return seat


def ask_again(*people):
    assert all(services.mark([services.Mark(table_of(each).pk, each, "ready") for each in people]))
