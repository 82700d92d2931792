"""The commands and settings in deploy/, run directly behind Caddy with deploy/Caddyfile."""

import json
import re
import shlex
import signal
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPSConnection
from types import SimpleNamespace
from urllib.request import (
    HTTPCookieProcessor,
    HTTPErrorProcessor,
    HTTPSHandler,
    ProxyHandler,
    build_opener,
)

import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families
from redis import Redis
from websockets.sync.client import connect

from benchmarks.rig.proxy import Caddy
from benchmarks.rig.services import free_port
from tests.clients import Client, eventually
from tests.servers import MANAGE, ROOT
from tests.zhaniao.probe.client import fetch
from tests.zhaniao.sites import finish_hand, manage

pytestmark = pytest.mark.several

VISITOR = "127.0.0.7"
FORGED = {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "http"}


class AnyStatus(HTTPErrorProcessor):
    def https_response(self, request, response):
        return response


class SecureClient(Client):
    def __init__(self, caddy):
        super().__init__(caddy)
        secure, cookies = HTTPSHandler(context=caddy.trust()), HTTPCookieProcessor(self._cookies)
        self._http = build_opener(ProxyHandler({}), secure, cookies, AnyStatus)
        self._http.addheaders = [("Origin", caddy.url)]

    def connect(self, table_path):
        self.socket = connect(
            f"wss://localhost:{self.server.port}/ws{table_path}",
            ssl=self.server.trust(),
            origin=self.server.url,
            additional_headers={"Cookie": f"sessionid={self.cookie('sessionid')}"},
            proxy=None,
        ).__enter__()
        self.receive()
        return self


@pytest.fixture
def caddy(tmp_path):
    proxy = Caddy(tmp_path / "proxy")
    yield proxy
    proxy.stop()


def visit(caddy, path, headers=None):
    options = {"context": caddy.trust(), "source_address": (VISITOR, 0), "timeout": 60}
    with closing(HTTPSConnection("localhost", caddy.port, **options)) as connection:
        connection.request("GET", path, headers=headers or {})
        return connection.getresponse().status


def metrics(port):
    text = fetch(SimpleNamespace(port=port), "/metrics").body.decode()
    families = text_string_to_metric_families(text)
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


def no_wait_for_bots(folder, env=None):
    script = "from games.rooms.models import Room; Room.objects.update(bot_wait_seconds=0)"
    assert manage(folder, "shell", "-c", script, env=env).returncode == 0


def test_the_small_server(launch, caddy, tmp_path):
    unit = tmp_path / "zhaniao.service"
    text = (ROOT / "deploy" / unit.name).read_text()
    text = text.replace("/opt/zhaniao/.venv/bin/python", sys.executable)
    unit.write_text(text.replace("/opt/zhaniao", str(ROOT)).replace("/var/lib", str(tmp_path)))
    verdict = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, check=True)
    assert unit.name.encode() not in verdict.stderr  # it only warns of a key that it does not know

    port, metrics_port = free_port(), free_port()
    command = shlex.split(re.search("ExecStart=(.*)", unit.read_text())[1])
    env = {"SITE_URL": caddy.url, "ZHANIAO_PACE": "0", "ZHANIAO_METRICS": str(metrics_port)}
    server = launch(*command, "--port", str(port), env=env, cwd="/")
    server.wait_for("Ctrl-C")
    caddy.ports = [port]
    caddy.start()
    no_wait_for_bots(tmp_path / "zhaniao")

    client = SecureClient(caddy).queue().sit()
    client.open_hand()
    figures = metrics(metrics_port)
    for name in ("tables", "sockets", "hands_playing", "database_up"):
        assert figures[f"zhaniao_{name}",] == 1
    assert figures["zhaniao_last_backup_timestamp_seconds",] > 0
    assert figures["zhaniao_requests_total", "200", "lobby"] == 1
    assert finish_hand(client)
    assert [visit(caddy, path, FORGED) for path in ("/readyz", "/metrics")] == [200, 404]
    assert server.stop(signal.SIGTERM) == 0


def test_the_compose_files_processes(launch, caddy, several, redis, tmp_path):
    services = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]
    here = several | {"SITE_URL": caddy.url, "EMAIL_URL": "", "ZHANIAO_PROXIES": "127.0.0.1"}
    here |= {"ZHANIAO_PACE": "0", "ZHANIAO_SECRET_KEY": ""}  # they share a data folder

    def start(name, *arguments, **env):
        service = services[name]
        env = service["environment"] | here | env
        return launch(*MANAGE, *service["command"], *arguments, env=env)

    names = re.findall(r"(\w+):8000", services["caddy"]["environment"]["ZHANIAO_SERVERS"])
    caddy.ports, metrics_ports = [free_port() for _ in names], [free_port() for _ in names]
    first, second = servers = [
        start(name, "--port", str(port), ZHANIAO_METRICS=str(metrics_port))
        for name, port, metrics_port in zip(names, caddy.ports, metrics_ports, strict=True)
    ]
    for server in servers:
        server.wait_for("Ctrl-C")
    start("worker"), start("beat")
    caddy.start()
    no_wait_for_bots(here["ZHANIAO_DATA_DIR"], here)

    assert finish_hand(SecureClient(caddy).queue().sit())
    eventually(lambda: metrics(metrics_ports[0])["zhaniao_hands_unsettled",] == 0)
    assert ("zhaniao_tasks_waiting",) in metrics(metrics_ports[1])

    # Through the proxy or past it, the visitor is counted under their real address.
    assert visit(caddy, "/api/v1/rooms/", FORGED) == 200
    with socket.create_connection(("127.0.0.1", caddy.ports[0]), None, (VISITOR, 0)) as direct:
        direct.sendall(
            b"GET /api/v1/rooms/ HTTP/1.1\r\nHost: localhost\r\n"
            b"X-Forwarded-Proto: https\r\nX-Forwarded-For: 203.0.113.9\r\n\r\n"
        )
        assert direct.recv(12) == b"HTTP/1.1 200"
    with Redis.from_url(redis.url, decode_responses=True) as cache:
        counts = {key: int(cache.get(key)) for key in cache.keys("*limit:api:*")}
    assert sum(count for key, count in counts.items() if VISITOR in key) == 2, counts

    def failed_checks():
        return (caddy.folder / "log").read_text().count("HTTP request failed")

    failed = failed_checks()
    second.process.send_signal(signal.SIGSTOP)
    eventually(lambda: failed_checks() >= failed + 2)  # for sockets, and for pages
    assert {visit(caddy, "/") for _ in range(8)} == {200}
    second.kill()
    assert {visit(caddy, "/") for _ in range(8)} == {200}
    redis.kill()
    assert [visit(caddy, path) for path in ("/", "/api/v1/rooms/", "/readyz")] == [200, 200, 503]
    assert metrics(metrics_ports[0])["zhaniao_redis_up",] == 0
    entry = json.loads(first.wait_for(r"\{.*without Redis.*\}")[0])
    assert entry["level"] == "WARNING"
