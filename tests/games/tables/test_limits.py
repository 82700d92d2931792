"""Clients that flood, never read, or send nonsense."""

import asyncio
import json
from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from games.tables import gate
from games.tables.consumers import TableConsumer
from games.tables.messages import Act, RefusedError, read_message
from games.tables.visitors import Visitor
from tests import rigged
from tests.clients import query
from tests.games.deals import CLAIMS
from tests.games.tables.helpers import FAST, at_the_claim

ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)
ACTIONS = st.sampled_from(
    ["win", "pass", "pung 1p", "discard 2m", "discard 0z", "piao 1", "auto on"]
)


@pytest.fixture(scope="module")
def server(serve_for_module):
    site = serve_for_module(env=FAST, command=rigged.COMMAND)
    query(site, "update rooms_room set turn_seconds = 600, claim_seconds = 600")
    rigged.stack(site, **CLAIMS)
    return site


def requests(hand_id):
    """Messages that are right in some of their parts."""
    return st.fixed_dictionaries(
        {"type": st.sampled_from(["act", "value", "ready", "nudge", "say", "Act", ""]) | ANYTHING},
        optional={
            "hand": st.just(hand_id) | ANYTHING,
            "decision": st.integers(0, 2) | ANYTHING,
            "action": ACTIONS | ANYTHING,
            "seat": st.integers(0, 3),
            "value": st.just("ab") | ANYTHING,
            "text": ANYTHING,
        },
    ).map(json.dumps) | st.builds(
        lambda *act: json.dumps(
            {"type": "act", "hand": hand_id, "decision": act[0], "action": act[1]}
        ),
        st.integers(0, 2),
        ACTIONS,
    )


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.binary() | st.text() | requests(1))
def test_any_message_is_read_or_refused(data):
    try:
        message = read_message(data)
    except RefusedError as error:
        assert error.code == "malformed"  # noqa: PT017
    else:
        assert not isinstance(message, Act) or type(message.decision) is int


def test_whatever_a_seat_that_is_not_awaited_sends_gets_an_error_and_changes_nothing(server):
    four = at_the_claim(server)
    bystander, hand_id = four[3], four[3].view["hand"]["id"]
    journal = query(server, "select * from tables_journalentry")

    @settings(derandomize=True, max_examples=150, deadline=None)
    @given(requests(hand_id) | st.text(max_size=20) | st.binary(max_size=20))
    def send(data):
        if len(bystander.frames) % 40 == 0:  # a fresh socket, to stay under the limit on rate
            bystander.connect()
        bystander.socket.send(data)
        assert bystander.receive()["type"] == "error"

    send()
    assert query(server, "select * from tables_journalentry") == journal
    assert [client.catch_up() for client in four] == [[]] * 4


@pytest.mark.parametrize("opcode", [Opcode.PING, Opcode.PONG, Opcode.TEXT])
def test_a_flood_of_any_frames_is_dropped_and_the_hand_goes_on(server, opcode):
    four = at_the_claim(server)
    with suppress(OSError):
        four[3].socket.socket.sendall(Frame(opcode, b"{}").serialize(mask=True) * 20_000)
    four[0].until(lambda view: not view["table"]["seats"][3]["present"])
    four[1].act("win")
    assert four[0].play_out(None)["winners"]


def test_an_account_that_reconnects_without_end_is_turned_away(server):
    client = at_the_claim(server)[3]
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        for _ in range(200):
            client.connect()
    assert closed.value.rcvd.code == 4008


async def test_an_account_may_have_only_so_many_sockets_open(monkeypatch):
    async def lead(*_):
        await leaving.wait()

    async def send(message):
        closings.append(message.get("code"))

    leaving, closings = asyncio.Event(), []
    monkeypatch.setattr(gate, "_lead", lead)
    monkeypatch.setattr(gate, "_visitor_of", lambda _: Visitor(1, -1, "en", ""))
    sockets = [gate.gate({}, partial(asyncio.sleep, 0), send) for _ in range(gate.MOST_SOCKETS + 2)]
    asyncio.get_running_loop().call_later(0.05, leaving.set)
    await asyncio.gather(*sockets[1:])
    await sockets[0]  # there is room again
    assert [code for code in closings if code] == [4008]


async def test_a_send_that_would_wait_closes_the_socket_and_holds_nobody_up():
    sent, closed = [], asyncio.Event()

    async def send(message):
        sent.append(message["type"])
        if message["type"] == "websocket.close":
            closed.set()
        await closed.wait()

    consumer = TableConsumer()
    consumer.base_send = send
    for _ in range(3):
        consumer.deliver(b"{}")
    await closed.wait()
    assert sent == ["websocket.send", "websocket.close"]
