"""A friend room's table, through real sockets."""

import pytest

from tests import rigged
from tests.clients import Client, query
from tests.games.deals import CLAIMS

TERMS = {"hands": 4, "birds": 6, "piao": False, "seven_pairs": False, "timer": 0}


@pytest.fixture(scope="module")
def server(serve_for_module):
    server = serve_for_module(env={"ZHANIAO_PACE": "0"}, command=rigged.COMMAND)
    rigged.stack(server, **CLAIMS)
    return server


@pytest.fixture
def four(server):
    """Friends at the dealer's first turn."""
    host, *friends = clients = [Client(server) for _ in range(4)]
    host.link = host.post("/friends/new/?variant=zhuanzhuan", **TERMS, allows_watching=True)
    for friend in friends:
        friend.post(host.link)
    [(host.room_id,)] = query(server, "select max(id) from tables_table")
    for client in clients:
        client.post(f"/friends/{host.room_id}/ready/", yes="on")
    for client in clients:
        client.connect(client.get(host.link)).send_value()
    for client in clients:
        client.catch_up()
    return clients


def test_a_nudge_reaches_only_those_awaited(four):
    four[0].act("discard 1p")
    for client in four:
        client.catch_up()
    four[3].send("nudge")
    assert four[3].catch_up() == []
    assert [client.catch_up() for client in four[:3]] == [[], *[[{"type": "nudge"}]] * 2]


def test_friends_can_type_and_it_arrives_as_tidy_text(four):
    four[1].send("say", text="  <b>碰\n了</b>\u202e\x00 ")
    assert four[0].receive() == {"type": "chat", "seat": 1, "phrase": None, "text": "<b>碰 了</b>"}
    for text in " ", "长" * 101:
        four[1].send("say", text=text)
        assert four[1].expect("error")["code"] == "malformed"


def test_an_onlooker_sees_only_what_is_public_and_can_do_nothing(server, four):
    onlooker = Client(server)
    onlooker.connect(onlooker.post(f"{four[0].link}knock/"))
    onlooker.send("act", hand=onlooker.view["hand"]["id"], decision=1, action="discard 1p")
    assert onlooker.receive()["code"] == "illegal"
    four[0].act("discard 9p")
    view = onlooker.until(lambda view: view["hand"]["active"] == 1)
    assert (view["you"], view["hand"]) == (None, four[0].view["hand"])
    assert view["events"][-1] == {"kind": "draw", "seat": 1, "tiles": []}


def test_dissolving_ends_the_table_for_everybody(four):
    for client in four[:3]:
        client.post(f"/friends/{four[0].room_id}/dissolve/")
    assert {client.expect("goodbye")["reason"] for client in four} == {"unseated"}
