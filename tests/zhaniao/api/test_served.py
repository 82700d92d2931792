"""Tokens, the example client and the reference page, on a real server."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.api import token_on
from tests.browser.test_pages import Inspector
from tests.clients import Client, query
from tests.servers import MANAGE, PATIENCE, ROOT, environment
from tests.zhaniao.probe.client import fetch, open_socket


@pytest.fixture(scope="module")
def server(serve_for_module):
    return serve_for_module(env={"ZHANIAO_PACE": "0"})


@pytest.fixture
def guest(server):
    client = Client(server)
    client.post("/wallet/check-in/")
    client.token = token_on(server)
    client.header = {"Authorization": f"Bearer {client.token}"}
    return client


def practise(server, guest):
    """The body is sent in chunks, with no length, as some clients do."""
    headers = guest.header | {"Content-Type": "application/json"}
    response = fetch(server, "/api/v1/practice/", headers, iter([b'{"variant":', b'"hunan"}']))
    return json.loads(response.body)["socket"]


def last_words(socket):
    messages = []
    with pytest.raises(ConnectionClosed):  # noqa: PT012
        while True:
            messages.append(json.loads(socket.recv(PATIENCE)))
    return [message["reason"] for message in messages if message["type"] == "goodbye"]


def test_the_example_client_plays_a_hand_that_replays(server, guest):
    def run(*command, **options):
        env = environment({"ZHANIAO_TOKEN": guest.token, "no_proxy": "*"})
        return subprocess.check_output(command, env=env, timeout=PATIENCE, **options)

    record = run(sys.executable, ROOT / "docs/example_client.py", server.url)
    outcome = json.loads(run(*MANAGE, "replay", "-", "--json", input=record))
    [hand] = json.loads(fetch(server, "/api/v1/hands/", guest.header).body)["results"]
    assert outcome["offers"] == {}
    assert outcome["points"] == [player["points"] for player in hand["players"]]
    assert json.loads(record)["auto"] == json.loads(record)["timeouts"] == []
    assert guest.token not in server.output


def test_revoking_a_token_closes_its_socket(server, guest):
    path, headers = practise(server, guest), guest.header | {"Cookie": "browser=kept"}
    with open_socket(server, path, additional_headers=headers) as socket:
        assert json.loads(socket.recv(PATIENCE))["you"]["seat"] == 0
        [(token_id,)] = query(server, "select max(id) from accounts_token")
        guest.post(f"/me/tokens/{token_id}/revoke/")
        assert last_words(socket) == []
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(server, path, additional_headers=headers)


def test_a_ban_closes_a_tokens_socket_and_keeps_it_closed(server, guest):
    path = practise(server, guest)
    with open_socket(server, path, additional_headers=guest.header) as socket:
        socket.recv(PATIENCE)
        query(
            server,
            "insert into sanctions_sanction (user_id, kind, reason, former_nickname, issued_at)"
            " select max(id), 'ban', 'Cheating', '', datetime() from accounts_user",
        )
        assert last_words(socket) == ["shut_out"]
    with open_socket(server, path, additional_headers=guest.header) as socket:
        assert last_words(socket) == ["shut_out"]


def test_a_token_cannot_take_its_owners_seat_at_a_gold_table(server, guest):
    guest.queue().sit()
    with open_socket(server, f"/ws{guest.table_path}", additional_headers=guest.header) as socket:
        assert json.loads(socket.recv(PATIENCE)) == {
            "type": "goodbye",
            "reason": "session_required",
        }
    assert "goodbye" not in [message["type"] for message in guest.catch_up()]


def test_a_token_socket_still_needs_our_host(server, guest):
    path = practise(server, guest)
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(server, path, host="rebound.example", additional_headers=guest.header)


def test_too_large_a_body_is_refused_in_the_usual_shape(server):
    response = fetch(server, "/api/v1/practice/", {"Content-Length": str(2**21)}, b"")
    assert (response.status, json.loads(response.body)["code"]) == (413, "too_large")


def test_the_reference_can_be_tried_under_the_security_policy(server, guest, browser):
    with browser.new_context(base_url=server.url, locale="en") as context:
        page, complaints, requested = context.new_page(), [], []
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.on("request", lambda request: requested.append(request.url))
        context.add_cookies([guest.session_cookie()])
        page.goto("/api/docs/")
        page.get_by_text("Check in", exact=True).wait_for()
        (inspector := Inspector()).look(page, "the reference")
        assert inspector.faults == []
        page.get_by_text("Check in", exact=True).click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text('"granted": 0')
    assert complaints == []
    assert all(url.startswith((server.url, "data:", "blob:")) for url in requested)
