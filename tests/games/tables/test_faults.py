"""A full disk, a frozen process and a bug, on the real server."""

import signal
import time

import pytest

from benchmarks.rig.faults import disk_full
from games.tables.leases import LEASE_SECONDS
from tests import rigged
from tests.clients import eventually, query
from tests.games.deals import CLAIMS
from tests.games.tables.helpers import FAST, at_the_claim


@pytest.fixture(scope="module")
def server(serve_for_module):
    site = serve_for_module(env=FAST, command=rigged.COMMAND)
    rigged.stack(site, **CLAIMS)
    return site


def test_a_full_disk_pauses_the_table_and_play_resumes_on_the_same_sockets(server):
    four = at_the_claim(server)
    winner, before = four[1], four[1].view["hand"]
    win = {"hand": before["id"], "decision": 1, "action": "win"}
    with disk_full(server.process.pid):
        winner.send("act", **win)
        assert [client.receive() for client in four] == [{"type": "paused"}] * 4
        winner.send("act", **win)
        assert winner.expect("error")["code"] == "paused"
    assert winner.expect("view")["hand"] == before
    winner.act("win")
    assert four[0].play_out(None)["winners"] == [{"seat": 1, "tiles": ["1p"]}]


def test_nobody_is_timed_out_while_the_server_is_frozen(server):
    query(server, "update rooms_room set claim_seconds = 4")
    winner = at_the_claim(server)[1]
    query(server, "update rooms_room set claim_seconds = 60")
    server.process.send_signal(signal.SIGSTOP)
    time.sleep(LEASE_SECONDS)
    server.process.send_signal(signal.SIGCONT)
    assert winner.receive() == {"type": "paused"}
    assert winner.expect("view")["you"]["decision"]["offers"] == ["win", "pass"]


@pytest.mark.parametrize("part", ["moves", "settling"])
def test_a_bug_voids_its_hand_refunds_the_fees_and_alerts_staff(server, part):
    four, others = at_the_claim(server), at_the_claim(server)
    query(server, "update accounts_user set is_staff = (id = (select max(id) from accounts_user))")
    query(server, "delete from notices_notice")
    hand_id = four[1].view["hand"]["id"]
    rigged.break_hand(server, hand_id, part)
    four[1].send("act", hand=hand_id, decision=1, action="win")
    assert [client.expect("goodbye")["reason"] for client in four] == ["unseated"] * 4

    assert query(server, "select status from tables_hand where id = ?", hand_id) == [("void",)]
    wallets = """select balance, held from wallets_wallet, tables_participant p
        where p.hand_id = ? and p.user_id = wallets_wallet.owner_id"""
    assert query(server, wallets, hand_id) == [(20_000, 0)] * 4
    notices = query(server, "select kind, count(*) from notices_notice group by kind")
    assert notices == [("broken", 4), ("fault", 1)]
    server.wait_for(rf"Hand {hand_id} is void.*discard 1p")

    others[1].act("win")
    record = "select 1 from tables_handrecord where hand_id = ?"
    eventually(lambda: query(server, record, others[1].view["hand"]["id"]))
