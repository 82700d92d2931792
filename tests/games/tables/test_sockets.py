"""The table through real sockets, on the real server with its worker."""

import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed

from games.mahjong.shuffle import commitment, shuffle
from games.mahjong.tiles import NAMES
from tests import rigged
from tests.clients import Client, database_locked, eventually, query, seat_four
from tests.games.deals import CLAIMS
from tests.games.tables.helpers import FAST, at_the_claim


@pytest.fixture(scope="module")
def site(serve_for_module):
    return serve_for_module(env=FAST, command=rigged.COMMAND)


@pytest.fixture
def server(site):
    query(site, "update rooms_room set turn_seconds = 60, claim_seconds = 60")
    rigged.stack(site, **CLAIMS)
    return site


def without_time(view):
    return {key: view[key] for key in ("hand", "you")}


def test_a_guest_plays_hands_with_bots_and_the_ledger_sums_to_zero(serve):
    server = serve(env=FAST)
    query(server, "update rooms_room set min_gold = fee where tier < 3")
    query(server, "update rooms_multiplierstep set multiplier = 10")
    guest, rng, gold = Client(server).queue().sit(), random.Random(1), 20_000
    for hands_played in range(1, 4):
        guest.until(lambda view, hand_id=hands_played: view["hand"]["id"] == hand_id)
        promised = guest.view["hand"]["commitment"]
        guest.open_hand(piao=1)
        dealt = guest.until(lambda view: view["you"]["tiles"])
        result = guest.play_out(lambda offers: "win" if "win" in offers else rng.choice(offers))
        seat, hand = guest.view["you"]["seat"], guest.view["hand"]
        assert commitment(result["seed"]) == promised
        assert result["values"][seat] == guest.value
        deal = shuffle(result["seed"], result["values"], hand["dealer"]).deal
        assert dealt["you"]["tiles"] == [NAMES[tile] for tile in sorted(deal.hands[seat])]
        gold += hand["players"][seat]["gain"] - hand["fee"]
        settled = "select 1 from wallets_wallet where balance = ? and held = 0"
        eventually(partial(query, server, settled, gold))
        guest.send("ready")
    assert query(server, "select sum(amount) from wallets_entry") == [(0,)]
    assert "Traceback" not in server.output


def test_a_move_is_in_the_journal_by_the_time_anybody_hears_of_it(server):
    four = seat_four(server)
    for client in four:
        client.open_hand()
    four[0].until(lambda view: view["you"]["decision"])
    hand_id = four[0].view["hand"]["id"]
    with database_locked(server):
        four[0].send("act", hand=hand_id, decision=1, action="discard 1p")
        for client in four[1:]:
            with pytest.raises(TimeoutError):
                client.until(lambda view: view["hand"]["stage"] == "discard", timeout=0.3)
    four[3].until(lambda view: view["hand"]["stage"] == "discard")
    moves = query(server, "select text from tables_journalentry where hand_id = ?", hand_id)
    assert ("discard 1p",) in moves


def test_coming_back_in_mid_claim_gives_the_same_view(server):
    winner = at_the_claim(server)[1]
    before = winner.view
    assert before["you"]["decision"]["offers"] == ["win", "pass"]
    winner.socket.close()
    assert without_time(winner.connect().view) == without_time(before)


def test_an_answer_that_leaves_the_window_open_tells_the_others_nothing(server):
    four = at_the_claim(server)
    four[2].act("pung 1p")
    assert [client.catch_up() for client in four] == [[]] * 4
    four[1].act("win")
    assert four[0].play_out(None)["winners"] == [{"seat": 1, "tiles": ["1p"]}]


def test_a_beaten_claim_is_told_nothing_even_across_a_restart(serve):
    server = serve(env=FAST, command=rigged.COMMAND)
    hands = ["23689m49s2345679p", "129m456s5567899p", "33678m23569s179p", "12445566m78999m"]
    rigged.stack(server, hands=hands, wall="111s5p")
    dealer, chower, punger, _ = four = seat_four(server, "xiangyin")
    for client in four:
        client.open_hand()
    dealer.act("discard 3m")
    before = chower.until(lambda view: view["you"]["decision"])["you"]
    chower.catch_up()
    punger.act("pung 3m")
    assert chower.catch_up() == []
    server.kill()
    serve(env=FAST, command=rigged.COMMAND, data_dir=server.data_dir, port=server.port)
    assert chower.connect().decision["offers"] == before["decision"]["offers"]
    chower.act("chow 3m 123m")
    assert chower.view["hand"]["stage"] == "discard"


def test_bad_messages_get_an_error_and_change_nothing(server):
    four = at_the_claim(server)
    dealer, winner = four[:2]
    act = {"hand": winner.view["hand"]["id"], "decision": 1, "action": "win"}
    for client, kind, fields, code in [
        (winner, "act", act | {"action": "pung 1p"}, "illegal"),
        (winner, "act", act | {"decision": 0}, "stale"),
        (winner, "act", act | {"hand": 0}, "stale"),
        (winner, "act", act | {"decision": "1"}, "malformed"),
        (dealer, "act", act | {"seat": 1}, "stale"),
        (dealer, "value", {"hand": act["hand"], "value": "ab"}, "stale"),
        (dealer, "value", {"hand": act["hand"], "value": "a:b"}, "malformed"),
        (dealer, "ready", {}, "stale"),
        (dealer, "deal me a better hand", {}, "malformed"),
    ]:
        client.send(kind, **fields)
        assert client.receive()["code"] == code
    for data in "", "{", "[" * 4000, '{"type":"ping","x":' + "[" * 4000, b"\xff":
        dealer.socket.send(data)
        assert dealer.receive()["code"] == "malformed"
    assert [client.catch_up() for client in four] == [[]] * 4


def test_an_action_sent_twice_counts_once(server):
    winner = at_the_claim(server)[1]
    for _ in range(2):
        winner.send("act", hand=winner.view["hand"]["id"], decision=1, action="pass")
    assert [message["type"] for message in winner.catch_up()] == ["view", "error"]


def test_a_flood_closes_the_socket(server):
    client = at_the_claim(server)[0]
    for _ in range(52):
        client.send("ping")
    with pytest.raises(ConnectionClosed) as closed:
        client.expect("view")
    assert closed.value.rcvd.code == 4008


def test_a_second_socket_takes_the_seat_and_the_others_see_who_is_away(server):
    dealer, winner, *_ = at_the_claim(server)
    first = winner.socket
    winner.connect()
    assert first.recv(5) == '{"type":"goodbye","reason":"replaced"}'
    assert dealer.catch_up() == []
    winner.socket.close()
    dealer.until(lambda view: not view["table"]["seats"][1]["present"])


def test_strangers_have_quick_phrases_but_no_typing_or_nudging(server):
    speaker, listener, *_ = at_the_claim(server)
    for kind, fields in ("say", {"text": "加我微信"}), ("nudge", {}), ("say", {"phrase": "x"}):
        speaker.send(kind, **fields)
    for _ in range(5):
        speaker.send("say", phrase="hurry")
    codes = [message.get("code") for message in speaker.catch_up()]
    assert codes == ["illegal", "illegal", "malformed", None, None, None, None, "too_fast"]
    assert listener.catch_up() == [{"type": "chat", "seat": 0, "phrase": "hurry", "text": None}] * 4


def test_logging_out_closes_the_socket(server):
    client = at_the_claim(server)[0]
    client.post("/accounts/logout/")
    with pytest.raises(ConnectionClosed):
        client.receive()
    assert client.connect().frames[-1] == {"type": "goodbye", "reason": "unseated"}


def test_a_stranger_is_told_nothing(server):
    path = at_the_claim(server)[0].table_path
    with_account = Client(server).queue("hunan")
    with_account.post("/play/cancel/")
    for stranger, where in (
        (Client(server), path),
        (with_account, path),
        (with_account, "/tables/0/"),
    ):
        assert stranger.connect(where).frames[-1] == {"type": "goodbye", "reason": "unseated"}
        assert stranger.view is None


def test_timeouts_turn_auto_play_on_and_the_hand_is_settled(server):
    query(server, "update rooms_room set turn_seconds = 1, claim_seconds = 1")
    idle, *others = seat_four(server)
    for client in others:
        client.open_hand()
        client.send("auto", on=True)
    idle.send_value()
    idle.until(lambda view: view["you"]["auto"])
    hand_id = idle.until(lambda view: view["hand"]["result"])["hand"]["id"]
    timeouts = "select data ->> 'timeouts' from tables_handrecord where hand_id = ?"
    assert eventually(lambda: query(server, timeouts, hand_id)) == [("[0]",)]


def test_leaving_hands_the_seat_to_auto_play_which_takes_the_win(server):
    dealer, winner, *_ = at_the_claim(server)
    winner.send("leave")
    assert winner.expect("goodbye")["reason"] == "left"
    assert dealer.play_out(None)["winners"][0]["seat"] == 1
    dealer.until(lambda view: view["table"]["seats"][1] is None)


def test_a_killed_server_goes_on_from_the_last_move_announced(serve):
    server = serve(env=FAST, command=rigged.COMMAND)
    rigged.stack(server, **CLAIMS)
    four = at_the_claim(server)
    four[2].act("pung 1p")
    before = four[1].view
    server.kill()
    server = serve(env=FAST, command=rigged.COMMAND, data_dir=server.data_dir, port=server.port)
    after = four[1].connect().view
    assert after["hand"] == before["hand"]
    assert after["you"]["decision"]["deadline"] >= before["you"]["decision"]["deadline"] + 10_000
    four[1].act("pass")
    assert four[1].view["hand"]["players"][2]["melds"] == [{"kind": "pung", "tiles": ["1p"] * 3}]


def test_two_tabs_racing_for_two_rooms_get_one_seat(server):
    client = Client(server).queue()
    with ThreadPoolExecutor(6) as tabs:
        list(tabs.map(client.queue, ["zhuanzhuan", "hunan", "xiangyin"] * 2))
    query(server, "update rooms_ticket set taken_at = '2000-01-01'")
    assert client.sit().view["hand"]["players"][0]["stake"] == 19_940
    [(user_id,)] = query(server, "select max(id) from accounts_user")
    assert len(query(server, "select * from tables_participant where user_id = ?", user_id)) == 1
