"""Private PostgreSQL and Redis servers on loopback, to be stopped, killed and started again."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psycopg
import redis

PATIENCE = 60  # seconds


def free_port() -> int:
    """One below those that the system lends to clients, so none takes it during a restart."""
    while True:
        port = 10_000 + secrets.randbelow(20_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


class Service:
    """Keeps its port and its data from one start to the next. `with` starts and stops it."""

    stop_signal = signal.SIGTERM

    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        """Returns once it answers."""
        deadline, log = time.monotonic() + PATIENCE, self.folder / "log"
        while time.monotonic() < deadline:
            if not self.pids():  # it may refuse to start while the last one's remains are there
                with log.open("ab") as output:
                    self._process = self._launch(stdout=output, stderr=output)
            time.sleep(0.05)
            if self._answers():
                return
        self.kill()
        raise RuntimeError(f"{type(self).__name__} did not start:\n{log.read_text()[-2000:]}")

    def stop(self) -> None:
        if self._process and self.pids():
            self.signal(signal.SIGCONT)
            self._process.send_signal(self.stop_signal)
            self._process.wait(PATIENCE)

    def kill(self) -> None:
        if self._process and self.pids():
            self._process.send_signal(signal.SIGSTOP)  # so that it starts no more children
            for pid in reversed(self.pids()):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            self._process.wait(PATIENCE)

    def signal(self, number: int) -> None:
        """To every process of it: SIGSTOP freezes it, and SIGCONT wakes it."""
        for pid in self.pids():
            with suppress(ProcessLookupError):
                os.kill(pid, number)

    def pids(self) -> list[int]:
        """The main process, and then its children."""
        if self._process is None or self._process.poll() is not None:
            return []
        pids = [self._process.pid]
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                if int(stat.read_bytes().rpartition(b")")[2].split()[1]) == pids[0]:
                    pids.append(int(stat.parent.name))
        return pids

    def _launch(self, **options: Any) -> subprocess.Popen[bytes]:
        raise NotImplementedError

    def _answers(self) -> bool:
        raise NotImplementedError


class Postgres(Service):
    stop_signal = signal.SIGINT  # SIGTERM would wait for the clients to leave

    def __init__(self, folder: Path | str) -> None:
        super().__init__(folder)
        self.url = self._url("postgres")

    def new_database(self) -> str:
        """The URL of another, empty database."""
        name = f"site_{secrets.token_hex(4)}"
        with psycopg.connect(self.url, autocommit=True) as session:
            session.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    @staticmethod
    def program(name: str) -> str:
        """Debian keeps the server's programs off the PATH."""
        found = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
        return str(found)

    def _url(self, name: str) -> str:
        return f"postgres://postgres@127.0.0.1:{self.port}/{name}"

    def _launch(self, **options: Any) -> subprocess.Popen[bytes]:
        data = self.folder / "data"
        is_new = not data.exists()
        data.mkdir(mode=0o700, exist_ok=True)
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root, and must reach its folder
            options |= {"user": "postgres", "group": "postgres", "extra_groups": []}
            shutil.chown(data, "postgres", "postgres")
            for folder in data.parents:
                if not (mode := folder.stat().st_mode) & 0o001:
                    folder.chmod(mode | 0o001)
        if is_new:
            choices = ["--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-locale"]
            initdb = [self.program("initdb"), *choices, "--no-sync", data]
            subprocess.run(initdb, check=True, cwd="/", **options)
        command = [self.program("postgres"), "-D", data, "-h", "127.0.0.1", "-p", str(self.port)]
        return subprocess.Popen([*command, "-k", "", "-N", "200"], cwd="/", **options)

    def _answers(self) -> bool:
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True
        return False


class Redis(Service):
    """Saves nothing, so every start finds it empty."""

    def __init__(self, folder: Path | str) -> None:
        super().__init__(folder)
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def _launch(self, **options: Any) -> subprocess.Popen[bytes]:
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        return subprocess.Popen(command, cwd=self.folder, **options)

    def _answers(self) -> bool:
        with suppress(redis.RedisError), redis.Redis.from_url(self.url) as client:
            return bool(client.ping())
        return False
