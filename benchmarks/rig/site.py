"""A throw-away site in real processes, embedded or on several servers."""

# ruff: noqa: PLC0415 (models can be imported only once the site's settings are chosen)

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

import django
from django.core.management import call_command
from django.db import connection, transaction

from benchmarks.rig.services import PATIENCE, Postgres, Redis, Service

MANAGE = (sys.executable, str(Path(__file__).resolve().parents[2] / "manage.py"))


class Program(Service):
    """One of the site's own commands."""

    def __init__(self, folder: Path, command: Sequence[str]) -> None:
        super().__init__(folder)
        self.command = list(command)

    def _launch(self, **options: object) -> subprocess.Popen[bytes]:
        return subprocess.Popen(self.command, **options)  # noqa: S603

    def _answers(self) -> bool:
        return bool(self.pids())


class WebServer(Program):
    def __init__(self, folder: Path, command: Sequence[str]) -> None:
        super().__init__(folder, command)
        self.command += ["--port", str(self.port)]
        self.url = f"http://127.0.0.1:{self.port}"

    def _answers(self) -> bool:
        opener = build_opener(ProxyHandler({}))
        with suppress(OSError), opener.open(f"{self.url}/healthz", timeout=PATIENCE):
            return True
        return False


@dataclass
class Site:
    folder: Path
    servers: list[WebServer] = field(default_factory=list)
    parts: dict[str, Service] = field(default_factory=dict)
    """Everything that runs, the servers included."""

    def logs(self) -> str:
        return "".join(
            f"{name}: {line}"
            for name, part in self.parts.items()
            if isinstance(part, Program)
            for line in (part.folder / "log").read_text().splitlines(keepends=True)
        )

    def show_errors(self) -> None:
        sys.stderr.writelines(line for line in self.logs().splitlines(True) if "ERROR" in line)


@contextmanager
def prepared_site(
    *, servers: int, pace: float, serve: Sequence[str] = (*MANAGE, "serve")
) -> Iterator[Site]:
    """Sets this process's Django up on a new site. With no `servers`, it is the embedded one.

    Only its database is running: `start` the rest once the accounts are made.
    """
    with ExitStack() as stack:
        site = Site(folder := Path(stack.enter_context(TemporaryDirectory())))
        settings = {"ZHANIAO_DATA_DIR": str(folder / "data"), "DATABASE_URL": "", "REDIS_URL": ""}
        if servers:
            postgres = stack.enter_context(Postgres(folder / "postgres"))
            redis = stack.enter_context(Redis(folder / "redis"))
            settings |= {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
            site.parts |= {"postgres": postgres, "redis": redis}
            for name, command in ("worker 1", "worker"), ("worker 2", "worker"), ("beat", "beat"):
                site.parts[name] = Program(folder / name, [*MANAGE, command])
        for number in range(1, (servers or 1) + 1):
            site.servers.append(WebServer(folder / f"server {number}", serve))
            site.parts[f"server {number}"] = site.servers[-1]
        for part in site.parts.values():
            if isinstance(part, Program):
                stack.callback(part.kill)
        os.environ.update(settings, ZHANIAO_PACE=str(pace), LC_ALL="C.UTF-8")
        os.environ["DJANGO_SETTINGS_MODULE"] = "zhaniao.settings"
        django.setup()
        call_command("migrate", verbosity=0)
        stack.callback(lambda: connection.close())  # noqa: PLW0108
        yield site


def start(site: Site) -> None:
    connection.close()
    for part in reversed(site.parts.values()):
        part.start()


@transaction.atomic
def create_players(count: int) -> dict[int, str]:
    """New guests, each with the key of a session that is in use today."""
    from django.conf import settings
    from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
    from django.utils import timezone

    from accounts.models import BrowserUse
    from accounts.services import create_guest
    from accounts.sessions import SessionStore

    keys = {}
    for _ in range(count):
        guest, session = create_guest(), SessionStore()
        use = BrowserUse.objects.create(user=guest, browser=f"{guest.pk:032x}")
        session[SESSION_KEY], session[HASH_SESSION_KEY] = (
            str(guest.pk),
            guest.get_session_auth_hash(),
        )
        session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
        session.update({"browser": use.browser, "renewed_on": timezone.localdate().isoformat()})
        session.create()
        keys[guest.pk] = session.session_key
    return keys


def open_the_rooms(*, bots: bool = False) -> None:
    """So that nobody's gold takes them out of a room. With `bots`, they soon fill a table."""
    from games.rooms.models import MultiplierStep, Room

    Room.objects.update(**{"bot_wait_seconds": 1} if bots else {"bot": ""})
    Room.objects.filter(tier=Room.Tier.BEGINNER).update(min_gold=100, max_gold=None, fee=10)
    MultiplierStep.objects.update(multiplier=10)
