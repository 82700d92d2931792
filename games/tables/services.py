"""Changes to a table's rows. Each ends by waking the process that holds the table."""

import secrets
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.wallets import ledger
from games.mahjong.rules import Rules
from games.tables.hosts import HOSTS, host_of
from games.tables.models import Hand, Participant, Table

table_changed = Signal()
"""Sent with `table_id`, after the commit, from whichever thread made the change."""


class AlreadySeatedError(Exception):
    """The player has a seat that they cannot simply walk away from. The message says what to do."""

    def __init__(self, table: Table) -> None:
        if not host_of(table).is_among_friends:
            super().__init__(_("Your hand is still in play."))
        elif table.hand_id is None:
            super().__init__(_("You are the host of a friend room. Leave it first."))
        else:
            super().__init__(
                _("Your friend match is not over. Play it out, or vote to dissolve it in its menu.")
            )
        self.table = table


def lock(table_id: int) -> Table:
    """Every change to a table's seats or hand starts here."""
    # The hand is not joined: after a wait for the lock, PostgreSQL would give it as it was before.
    return Table.objects.select_for_update().get(pk=table_id)


def touch(table_id: int) -> None:
    Table.objects.filter(pk=table_id).update(version=F("version") + 1)
    transaction.on_commit(partial(table_changed.send, Table, table_id=table_id))


def first_dealer(rules: Rules, size: int) -> int:
    return secrets.randbelow(size) if rules.first_dealer is None else rules.first_dealer


@transaction.atomic
def start_hand(table: Table, rules: Rules, players: Sequence[Participant], **terms: Any) -> Hand:
    """Open a hand for the players, who are already seated."""
    hand = Hand.objects.create(table=table, variant=rules.id, options=asdict(rules), **terms)
    for player in players:
        player.hand = hand
    Participant.objects.bulk_create(players)
    table.seats.update(is_ready=False)
    table.hand = hand
    table.save(update_fields=["hand"])
    touch(table.pk)
    return hand


def end_hand(hand_id: int) -> None:
    playing = Hand.objects.filter(pk=hand_id, status=Hand.Status.PLAYING)
    playing.update(status=Hand.Status.ENDED, ended_at=timezone.now())


@transaction.atomic
def void_hand(table: Table) -> None:
    """Call off the hand in play. The table is locked, so no move can follow."""
    assert table.hand is not None
    table.hand.status, table.hand.ended_at = Hand.Status.VOID, timezone.now()
    table.hand.save(update_fields=["status", "ended_at"])
    table.hand.journal.all().delete()
    touch(table.pk)


@transaction.atomic
def close(table: Table) -> None:
    table.seats.all().delete()
    table.is_open = False
    table.save(update_fields=["is_open"])
    touch(table.pk)


@transaction.atomic
def set_present(table_id: int, user_id: int, present: bool) -> None:
    """Coming back takes back a wish to leave."""
    table = lock(table_id)
    changes = {"is_present": True, "is_leaving": False} if present else {"is_present": False}
    if table.seats.filter(user=user_id).exclude(**changes).update(**changes):
        touch(table_id)
        _tell_host(table)


@transaction.atomic
def restart() -> None:
    """The site is back after a stop. Nobody is to blame for the gap."""
    tables = Table.objects.select_for_update().filter(is_open=True).order_by("pk")
    Table.objects.filter(pk__in=tables.values("pk")).update(resumed_at=timezone.now())
    for host in HOSTS.values():
        host.restarted()


@transaction.atomic
def ask_for_hand(table_id: int, user_id: int) -> bool:
    """Returns False while a hand is in play."""
    table = lock(table_id)
    if not table.is_playing and table.seats.filter(user=user_id).update(is_ready=True):
        touch(table_id)
        _tell_host(table)
    return not table.is_playing


@transaction.atomic
def leave(table_id: int, user_id: int) -> None:
    """Give up a seat, or if the host will not free it yet, leave it to auto play."""
    table = lock(table_id)
    if not host_of(table).release(table, user_id):
        table.seats.filter(user=user_id).update(is_leaving=True, is_ready=False, is_present=False)
    touch(table_id)
    _tell_host(table)


@transaction.atomic
def make_free(user_id: int) -> None:
    """Get a player ready to sit elsewhere, and keep them so until the transaction ends."""
    if table := Table.objects.seating(user_id):
        leave(table.pk, user_id)
    ledger.lock([user_id])  # as everything that seats a player does
    if table := Table.objects.seating(user_id):
        raise AlreadySeatedError(table)


def _tell_host(table: Table) -> None:
    transaction.on_commit(lambda: host_of(table).seats_changed(table), robust=True)
