"""One table, and two server processes on PostgreSQL and Redis."""

import signal
from pathlib import Path

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests import rigged
from tests.clients import Client, eventually
from tests.games.deals import CLAIMS
from tests.games.tables.helpers import FAST, at_the_claim

pytestmark = pytest.mark.several


@pytest.fixture
def sql(several):
    def run(statement):
        with psycopg.connect(several["DATABASE_URL"], autocommit=True) as session:
            cursor = session.execute(statement)
            return cursor.description and cursor.fetchall()

    return run


@pytest.fixture
def table(serve, launch, several, sql):
    """Seats 0 and 1 are at the process that holds the table, and the others at the second."""
    env, folder = several | FAST, Path(several["ZHANIAO_DATA_DIR"])
    servers = [serve(env=env, data_dir=folder, command=rigged.COMMAND, ready=False) for _ in "12"]
    for server in servers:
        server.wait_until_ready()
    for part in "worker", "beat":
        launch(*rigged.COMMAND, part, env=env)
    rigged.stack(servers[0], **CLAIMS)
    sql("update rooms_room set bot = '', turn_seconds = 60, claim_seconds = 60")
    four = [Client(servers[seat // 2]).queue() for seat in range(4)]
    eventually(lambda: None not in [client.get("/play/") for client in four])
    return at_the_claim(None, [client.sit() for client in four])


def come_back(client, server):
    def is_in():
        try:
            return client.connect(client.table_path)
        except ConnectionClosed:
            return None

    client.server = server
    return eventually(is_in).view


def test_players_at_two_processes_share_a_table_through_restarts_of_redis_and_postgres(
    table, sql, redis, postgres
):
    dealer, winner, punger, far = table
    far.send("say", phrase="hello")
    assert dealer.expect("chat")["seat"] == 3
    punger.act("pung 1p")
    before = far.view["hand"]

    redis.kill()
    winner.expect("paused")
    redis.start()
    for client in punger, far:
        assert come_back(client, client.server)["hand"] == before

    far.catch_up()
    postgres.kill()
    far.expect("paused")
    postgres.start()
    winner.expect("view")
    for client in table:
        assert come_back(client, client.server)["hand"] == before
    winner.act("pass")
    assert far.until(lambda view: view["hand"]["players"][2]["melds"])

    far.post("/accounts/logout/")
    with pytest.raises(ConnectionClosed):
        far.expect("goodbye")


def test_a_frozen_holder_is_replaced_and_on_waking_commits_and_announces_nothing(table, sql):
    dealer, winner, punger, _ = table
    frozen, other, before = dealer.server, punger.server, dealer.view["hand"]
    frozen.process.send_signal(signal.SIGSTOP)
    winner.send("act", hand=before["id"], decision=1, action="win")  # it waits in the socket
    old_sockets = [dealer.socket, winner.socket]
    eventually(lambda: sql("select epoch from tables_table") != [(1,)])
    assert come_back(punger, other)["hand"] == before

    frozen.process.send_signal(signal.SIGCONT)
    for socket in old_sockets:
        assert not [message for message in socket if '"view"' in message]
    assert sql("select 1 from tables_journalentry where text = 'win'") == []

    come_back(winner, frozen)
    winner.act("win")
    assert punger.until(lambda view: view["hand"]["result"])["hand"]["result"]["payer"] == 0
    eventually(lambda: sql("select status from tables_hand") == [("settled",)])
