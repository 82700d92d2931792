"""Fitting people who want a hand around tables of four."""

from collections import deque
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from itertools import islice
from typing import NamedTuple

from games.rooms.models import TABLE_SIZE

MOST_TRIES = 16
"""Of groups of one size, for one party. Only very many accounts in one browser get that far."""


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

    @property
    def table_ids(self) -> list[int]:
        return [party.table_id for party in self.parties if party.table_id is not None]

    def welcomes(self, party: Party) -> bool:
        """Accounts that share a browser are kept apart, or one could feed gold to the other."""
        return self.browsers.isdisjoint(party.browsers)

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
    by_size: list[deque[Group]] = [deque() for _size in range(TABLE_SIZE + 1)]
    for party in sorted(parties, key=lambda p: (-len(p.people), p.table_id is None, p.since)):
        group = _take_fullest_for(party, by_size)
        group.parties.append(party)
        by_size[len(group.people)].append(group)
    return [group for groups in reversed(by_size) for group in groups]


def _take_fullest_for(party: Party, by_size: Sequence[deque[Group]]) -> Group:
    for size in range(TABLE_SIZE - len(party.people), 0, -1):
        for index, group in enumerate(islice(by_size[size], MOST_TRIES)):
            if group.welcomes(party):
                del by_size[size][index]
                return group
    return Group([])
