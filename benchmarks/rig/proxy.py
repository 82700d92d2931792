"""Caddy with deploy/Caddyfile, on loopback, with a certificate from an authority of its own."""

import os
import socket
import ssl
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from benchmarks.rig.services import Service

CADDYFILE = Path(__file__).resolve().parents[2] / "deploy/Caddyfile"
# It then asks no outside host for anything, and leaves the system's trust store alone.
PRIVATE = """{
    admin off
    auto_https disable_redirects
    default_bind 127.0.0.1
    grace_period 1s
    local_certs
    ocsp_stapling off
    skip_install_trust
}
"""


class Caddy(Service):
    """`url` is the SITE_URL to give the servers. Set `ports` to theirs before starting."""

    def __init__(self, folder: Path | str) -> None:
        super().__init__(folder)
        self.url = f"https://localhost:{self.port}"
        self.ports: Iterable[int] = ()

    def trust(self) -> ssl.SSLContext:
        root = self.folder / "caddy/pki/authorities/local/root.crt"
        return ssl.create_default_context(cafile=root)

    def _launch(self, **options: Any) -> subprocess.Popen[bytes]:
        (self.folder / "Caddyfile").write_text(PRIVATE + CADDYFILE.read_text())
        env = {
            "PATH": os.environ["PATH"],
            "SITE_URL": self.url,
            "ZHANIAO_SERVERS": " ".join(f"127.0.0.1:{port}" for port in self.ports),
            **dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(self.folder)),
        }
        return subprocess.Popen(["caddy", "run"], cwd=self.folder, env=env, **options)

    def _answers(self) -> bool:
        with (
            suppress(OSError),
            socket.create_connection(("127.0.0.1", self.port)) as plain,
            self.trust().wrap_socket(plain, server_hostname="localhost"),
        ):
            return True
        return False
