"""Staff act in one process, and the sockets are in another."""

import subprocess

import pytest

from tests.clients import eventually, query, seat_four
from tests.servers import MANAGE, environment

CONSOLE = """
import sys
from accounts.door.models import Maintenance
from accounts.models import User
from accounts.notices.models import Announcement
from games.moderation import sanctioning, treasury
from games.moderation.models import DealtHand
owner = User.objects.create_superuser("owner")
def impose(name, *terms): sanctioning.impose(owner, User.objects.get(nickname=name), *terms)
for line in sys.stdin:
    eval(line)
    print("done", flush=True)
"""


@pytest.fixture(scope="module")
def server(serve_for_module):
    server = serve_for_module(env={"ZHANIAO_PACE": "0"})
    query(server, "update rooms_room set turn_seconds = 600, claim_seconds = 600")
    return server


@pytest.fixture(scope="module")
def elsewhere(server):
    """Runs a line in a second process, which no signal of the server's reaches."""
    env = environment({"ZHANIAO_DATA_DIR": str(server.data_dir)})
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*MANAGE, "shell", "-v0", "-c", CONSOLE], env=env, **pipes) as console:

        def run(line):
            print(line, file=console.stdin, flush=True)
            assert console.stdout.readline() == "done\n"

        yield run


def name_of(client):
    return client.view["table"]["seats"][client.view["you"]["seat"]]["name"]


def test_a_ban_closes_the_socket_and_auto_play_finishes_the_hand(server, elsewhere):
    banned, *others = seat_four(server)
    for client in others:
        client.open_hand()
        client.send("auto", on=True)
    banned.send_value()
    elsewhere(f"impose({name_of(banned)!r}, 'ban', '作弊')")
    assert banned.expect("goodbye")["reason"] == "shut_out"
    assert banned.connect().frames[-1] == {"type": "goodbye", "reason": "shut_out"}
    hand = others[0].until(lambda view: view["hand"]["result"])["hand"]["id"]
    eventually(lambda: query(server, "select 1 from tables_handrecord where hand_id = ?", hand))


def test_a_mute_reaches_the_muted_alone_and_an_announcement_everybody(server, elsewhere):
    rude, other, *_ = seat_four(server)
    query(server, "update accounts_user set language = 'en' where nickname = ?", name_of(rude))
    elsewhere(f"impose({name_of(rude.connect())!r}, 'mute', '骂人')")
    assert rude.expect("notice")["text"] == "You are muted. Reason: 骂人"
    rude.send("say", phrase="hurry")
    refusal = rude.expect("error")
    assert (refusal["code"], refusal["detail"]) == ("muted", "You are muted. Reason: 骂人")
    elsewhere("Announcement.objects.create(text='周六比赛')")
    assert [client.expect("notice")["text"] for client in (rude, other)] == ["周六比赛"] * 2
    elsewhere("Announcement.objects.all().delete()")
    assert "chat" not in [frame["type"] for frame in other.frames]


def test_a_void_frees_the_table_and_maintenance_is_announced_at_it(server, elsewhere):
    client, *_ = seat_four(server)
    elsewhere("Maintenance(id=1, is_on=True).save()")
    assert "维护" in client.expect("notice")["text"]
    elsewhere("Maintenance(id=1).save()")
    elsewhere(
        f"treasury.void(owner, DealtHand.objects.get(pk={client.view['hand']['id']}), '卡住')"
    )
    assert client.expect("goodbye")["reason"] == "unseated"
