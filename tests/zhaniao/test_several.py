"""Several servers, a worker and beat, on private servers of PostgreSQL and Redis."""

import re
import signal
from pathlib import Path

import psycopg
import pytest

from tests.clients import Client, eventually
from tests.servers import MANAGE
from tests.zhaniao.probe.client import PROBE, fetch
from tests.zhaniao.test_serve import OWNER_PATH, refusal

pytestmark = pytest.mark.several


def test_servers_start_at_once_as_one_site(serve, several, tmp_path):
    folders = [tmp_path / "shared", tmp_path / "shared", tmp_path / "own"]
    servers = [serve(env=several, data_dir=folder, ready=False) for folder in folders]
    for server in servers:
        server.wait_until_ready()
    for server, other in zip(servers, servers[1:] + servers[:1], strict=True):
        assert fetch(other, server.wait_for(OWNER_PATH)[0]).status == 200
        page = fetch(server, "/accounts/login/").body.decode()
        files = re.findall(r'"(/static/[^"]+)"', page)
        assert {fetch(other, path).status for path in files} == {200}

    other_key = several | {"ZHANIAO_SECRET_KEY": ""}
    assert "ZHANIAO_SECRET_KEY" in refusal(serve(env=other_key, ready=False))
    assert "REDIS_URL" in refusal(serve(env=several | {"REDIS_URL": ""}, ready=False))
    assert [server.stop() for server in servers] == [0, 0, 0]


def test_without_redis_a_database_has_one_server_even_after_its_restart(serve, several, postgres):
    alone = several | {"REDIS_URL": ""}
    server = serve(env=alone)
    postgres.kill()
    assert fetch(server, "/healthz").status >= 500
    postgres.start()
    eventually(lambda: fetch(server, "/healthz").status == 200)
    with psycopg.connect(several["DATABASE_URL"], autocommit=True) as session:
        claims = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory'"
        eventually(lambda: session.execute(claims).fetchone())
    assert "Another server" in refusal(serve(env=alone, ready=False))


def test_pages_and_tasks_outlive_redis_and_postgres(serve, launch, several, postgres, redis):
    env = several | PROBE
    server = serve(env=env, data_dir=Path(env["ZHANIAO_DATA_DIR"]))
    worker, beat = (launch(*MANAGE, part, env=env) for part in ("worker", "beat"))

    def tasks_run():
        done = worker.output.count("task:")
        eventually(lambda: worker.output.count("task:") > done + 3)

    def pages_work():  # the lobby and the API both use the cache
        assert fetch(server, "/").status == 200
        assert fetch(server, "/api/v1/rooms/").status == 200

    tasks_run()
    for away, back in [
        (redis.kill, redis.start),
        (lambda: redis.signal(signal.SIGSTOP), lambda: redis.signal(signal.SIGCONT)),
    ]:
        dropped = beat.output.count("without Redis")
        away()
        pages_work()
        eventually(lambda dropped=dropped: beat.output.count("without Redis") > dropped)
        back()
        tasks_run()
    postgres.stop()
    postgres.start()
    tasks_run()
    pages_work()

    assert "task:" not in server.output
    assert "without Redis" in server.output
    assert [each.stop(signal.SIGTERM) for each in (server, worker, beat)] == [0, 0, 0]


def test_downloads_give_their_connections_back(serve, several):
    server = serve(env=several)
    with psycopg.connect(several["DATABASE_URL"], autocommit=True) as session:
        guest = Client(server).queue()
        for _ in range(5):
            guest.download("/me/data/")
        connections = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
        before = session.execute(connections).fetchone()[0]
        for _ in range(10):
            guest.download("/me/data/")
        assert session.execute(connections).fetchone()[0] < before + 5
