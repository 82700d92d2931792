"""Fitting people who want a hand around tables of four."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from games.rooms.models import TABLE_SIZE


class Party(NamedTuple):
    """People who stay together: one from the queue, or those at a table between hands."""

    people: frozenset[int]
    since: datetime
    patience: timedelta = timedelta()
    """How long they may be kept waiting for people at other tables."""
    table_id: int | None = None
    is_ready: bool = True
    browsers: frozenset[str] = frozenset()


class Group(NamedTuple):
    """The parties for one table, largest first."""

    parties: list[Party]

    @property
    def people(self) -> frozenset[int]:
        return frozenset().union(*(party.people for party in self.parties))

    @property
    def browsers(self) -> frozenset[str]:
        return frozenset().union(*(party.browsers for party in self.parties))

    def has_room_for(self, party: Party) -> bool:
        """Accounts that share a browser are kept apart, or one could feed gold to the other."""
        fits = len(self.people) + len(party.people) <= TABLE_SIZE
        return fits and self.browsers.isdisjoint(party.browsers)

    @property
    def is_full(self) -> bool:
        return len(self.people) == TABLE_SIZE

    @property
    def is_ready(self) -> bool:
        return all(party.is_ready for party in self.parties)

    @property
    def since(self) -> datetime:
        return min(party.since for party in self.parties)

    def is_patient(self, now: datetime) -> bool:
        return all(now < party.since + party.patience for party in self.parties)


def form_groups(parties: list[Party], now: datetime) -> list[Group]:
    """Full tables of ready people come first. The rest may wait for people not yet ready."""
    groups: list[Group] = []
    open_to_others = [party for party in parties if not party.is_ready]
    for group in _pack(party for party in parties if party.is_ready):
        if group.is_full or not group.is_patient(now):
            groups.append(group)
        else:
            open_to_others += group.parties
    return groups + _pack(open_to_others)


def _pack(parties: Iterable[Party]) -> list[Group]:
    full: list[Group] = []
    filling: list[Group] = []
    for party in sorted(parties, key=lambda p: (-len(p.people), p.table_id is None, p.since)):
        group = next((group for group in filling if group.has_room_for(party)), None)
        if group is None:
            filling.append(group := Group([]))
        group.parties.append(party)
        if group.is_full:
            filling.remove(group)
            full.append(group)
    return full + filling
