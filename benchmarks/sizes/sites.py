"""Sites of several sizes, each in a data folder, between which this process switches."""

import shutil
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from django.core.management import call_command
from django.db import connection, connections
from django.utils import timezone

from benchmarks.sizes import filling
from zhaniao import data
from zhaniao.sqlite import base

base.write_lock = threading.RLock()  # one thread has a transaction open on each site
HANDS_AN_ACCOUNT = 10
MOST_BYTES_A_HAND = 4_000


class Storage(NamedTuple):
    name: str
    bytes_a_hand: int

    @property
    def fault(self) -> str:
        return "is too large" if self.bytes_a_hand >= MOST_BYTES_A_HAND else ""

    def __str__(self) -> str:
        return f"{self.name}: {self.bytes_a_hand:,} bytes a hand"

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {"fault": self.fault}


class Site:
    def __init__(self, parent: Path, hands: int, name: str = "hands") -> None:
        self.hands, self.accounts = hands, hands // HANDS_AN_ACCOUNT
        self.folder = parent / f"{hands}-{name}"
        self.database = self.folder / data.DATABASE
        self.connection = connections.create_connection("default")
        self.connection.settings_dict = self.connection.settings_dict | {"NAME": self.database}

    @contextmanager
    def in_use(self) -> Iterator[None]:
        before, connections["default"] = connections["default"], self.connection
        try:
            yield
        finally:
            connections["default"] = before

    def prepare(self, sittings: Sequence[tuple[str, int]] = filling.USUAL) -> "Site":
        """One that was filled today is used again. An older one would have nobody playing today."""
        mark = self.folder / f"filled-{timezone.localdate()}"
        if not mark.exists():
            shutil.rmtree(self.folder, ignore_errors=True)
            self.folder.mkdir(parents=True)
        with self.in_use():
            call_command("migrate", no_backup=True, verbosity=0)
            if not mark.exists():
                filling.fill(self.accounts, self.hands, sittings)
                mark.touch()
            connection.close()
        return self

    def bytes_a_hand(self) -> int:
        """The whole file, so the accounts and all else count too."""
        return round(self.database.stat().st_size / self.hands)

    def own_bytes_a_hand(self) -> int:
        """Every table and index of the apps that store hands and gold."""
        sizes = self.connection.cursor().execute(
            "SELECT tbl_name, sum(pgsize) FROM dbstat JOIN sqlite_master USING (name) GROUP BY 1"
        )
        apps = "tables_", "rooms_", "history_", "wallets_"
        return round(sum(size for table, size in sizes if table.startswith(apps)) / self.hands)
