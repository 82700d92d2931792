"""Daphne's sockets: the short cuts against an independent library, and reading in rounds."""

import json
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from tests import rigged
from tests.clients import seat_four
from tests.games.deals import CLAIMS
from tests.games.tables.helpers import FAST, at_the_claim
from zhaniao.inbox import Inbox
from zhaniao.sockets import CappedSocket, short_text

PING = b'{"type":"ping"}'


def frame(payload, opcode=Opcode.TEXT, *, fin=True, mask=True):
    return Frame(opcode, payload, fin).serialize(mask=mask)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.binary(max_size=140) | st.text(st.characters(codec="ascii"), max_size=140).map(str.encode),
    st.sampled_from([Opcode.TEXT, Opcode.TEXT, Opcode.BINARY, Opcode.CONT]),
    st.booleans(),
    st.booleans(),
)
def test_the_short_cut_reads_a_whole_plain_message_and_nothing_else(payload, opcode, fin, mask):
    data = frame(payload, opcode, fin=fin, mask=mask)
    is_plain = opcode == Opcode.TEXT and fin and mask and payload.isascii()
    assert short_text(data) == (payload if is_plain and 0 < len(payload) < 126 else None)
    assert short_text(data[:-1]) is short_text(data + data) is None


@pytest.mark.parametrize("is_pinged", [False, True])
def test_while_a_pong_is_awaited_messages_go_to_autobahn_which_counts_them_as_one(is_pinged):
    socket, ways = CappedSocket(), []
    vars(socket).update(
        state=socket.STATE_OPEN,
        data=b"more",
        application_queue=Inbox(),
        autoPingTimeoutCall=is_pinged,
        _is_between_messages=True,
        _dataReceived=lambda _: ways.append("long"),
        onMessage=lambda *_: ways.append("short"),
    )
    socket.dataReceived(frame(PING))
    assert ways == ["long" if is_pinged else "short"]


@pytest.fixture(scope="module")
def server(serve_for_module):
    """It reads in rounds from 8 sockets on, until fewer than 4 are left."""
    site = serve_for_module(env=FAST | {"RIGGED_MANY_SOCKETS": "8"}, command=rigged.COMMAND)
    rigged.stack(site, **CLAIMS)
    return site


@pytest.fixture
def eight(server):
    clients = [*at_the_claim(server), *seat_four(server)]
    (proof := server.data_dir / "read-in-a-round").unlink(missing_ok=True)
    clients[0].catch_up()
    assert proof.exists()
    yield clients
    for client in clients:
        client.socket.close()


def send_apart(client, *pieces):
    for piece in pieces:
        client.socket.socket.sendall(piece)
        time.sleep(0.06)


def test_a_message_is_read_however_it_is_cut(eight):
    client, whole = eight[3], frame(PING)
    send_apart(client, whole, whole[:9], whole[9:], whole * 2)
    send_apart(client, frame(PING[:5], fin=False), frame(PING[5:], Opcode.CONT))
    assert [client.receive()["type"] for _ in range(5)] == ["pong"] * 5
    # The rest of a longer frame may look like a short one.
    send_apart(client, bytes([0x82, 0x80 | len(whole), 0, 0, 0, 0]), whole)
    assert client.receive()["code"] == "malformed"
    client.socket.send(json.dumps({"type": "ping", "note": "扎鸟"}, ensure_ascii=False))
    assert client.receive() == {"type": "pong"}


@pytest.mark.parametrize(
    "pieces",
    [[frame(b"\xff")], [frame(b"{", fin=False), frame(PING)], [frame(PING) * 5_000]],
    ids=["not UTF-8", "a message inside another", "a flood"],
)
def test_a_socket_that_breaks_the_rules_is_dropped_and_the_others_play_on(eight, pieces):
    send_apart(eight[3], *pieces)
    with pytest.raises(ConnectionClosed):
        eight[3].expect("never")
    eight[0].until(lambda view: not view["table"]["seats"][3]["present"])
    eight[1].act("win")
    assert eight[0].play_out(None)["winners"]


def test_those_who_stay_are_still_heard_when_the_rounds_stop(eight):
    for client in eight[2:]:
        client.socket.close_socket()
    eight[0].until(lambda view: not any(seat["present"] for seat in view["table"]["seats"][2:]))
    time.sleep(0.1)
    eight[1].act("win")
    assert eight[0].play_out(None)["winners"]
