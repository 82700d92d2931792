"""What the running server lets in."""

import socket
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, IncompleteRead

import pytest
from django.conf import settings
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.zhaniao.probe.client import PROBE, address, fetch, open_socket

BODY_LIMIT = settings.DATA_UPLOAD_MAX_MEMORY_SIZE


@pytest.fixture(scope="module", params=["daphne", "uvicorn"])
def server(serve_for_module, request):
    return serve_for_module(env=PROBE, args=["--uvicorn"] * (request.param == "uvicorn"))


def test_loopback_refuses_a_foreign_host(server):
    assert fetch(server, "/healthz", {"Host": f"localhost:{server.port}"}).status == 200
    response = fetch(server, "/healthz", {"Host": "rebound.example"})
    assert response.status == 400
    assert "请求被拒绝" in response.body.decode()


def test_a_socket_from_our_own_page_has_a_session(server):
    with open_socket(server, origin=server.url, additional_headers={"Cookie": "a=b"}) as client:
        client.send("hello")
        assert client.recv(30) == "AnonymousUser at 127.0.0.1: hello"


@pytest.mark.parametrize(
    "options",
    [
        {"origin": "http://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"origin": "http://rebound.example", "host": "rebound.example"},
        {"additional_headers": {"Cookie": "a=b"}},
        {"path": "/nowhere"},
        {"path": f"/ws/tables/{10**20}/"},
    ],
    ids=str,
)
def test_other_sockets_are_refused(server, options):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(server, **options)


def test_forwarding_headers_mean_nothing_without_a_site_url(server):
    with open_socket(server, additional_headers={"X-Forwarded-For": "203.0.113.9"}) as client:
        client.send("hello")
        assert "at 127.0.0.1" in client.recv(30)


def test_socket_messages_are_capped_coming_in_but_not_going_out(server):
    with open_socket(server) as client:
        client.send("x" * 4096)
        assert client.recv(30).endswith("x" * 4096)
        with suppress(ConnectionClosed):
            client.send(["x" * 4096, "x"])  # one message in two frames
        with pytest.raises(ConnectionClosed):
            client.recv(30)


def test_a_body_at_the_limit_reaches_the_site(server):
    assert fetch(server, "/accounts/login/", body=b"x" * BODY_LIMIT).status == 403  # no CSRF token


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: %d\r\n\r\n" % (BODY_LIMIT + 1),
        b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%s" % (BODY_LIMIT * 2, b"x" * (BODY_LIMIT + 1)),
    ],
    ids=["declared", "chunked"],
)
def test_a_larger_body_is_refused_before_it_has_all_come(server, rest):
    with socket.create_connection(address(server), timeout=30) as client:
        client.sendall(b"POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\n" + rest)
        assert client.recv(1024).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize("server", ["daphne"], indirect=True)  # uvicorn makes the sender wait
def test_a_client_that_never_reads_is_dropped(server):
    def ask_for_echoes(client):
        for _ in range(4_000):  # 16 MB, at well under the limit on rate
            client.send("x" * 4096)
            time.sleep(0.0025)

    with open_socket(server, max_queue=1, close_timeout=0) as c, pytest.raises(ConnectionClosed):
        ask_for_echoes(c)


def mib_written(server):
    """Once the server has stopped writing."""
    written = None
    while written != (written := server.output.count("written")):
        time.sleep(0.3)
    return written


def test_a_download_waits_for_its_reader(server):
    with closing(HTTPConnection(*address(server), timeout=30)) as http:
        http.request("GET", "/long-download")
        response = http.getresponse()
        assert mib_written(server) < 32  # the kernel's buffers take a few
        assert len(response.read()) == 64 * 2**20
        http.request("GET", "/healthz")
        assert http.getresponse().status == 200
    assert "Traceback" not in server.output


@pytest.mark.parametrize("server", ["daphne"], indirect=True)
def test_a_reader_who_has_stopped_is_cut_off(server):
    with closing(HTTPConnection(*address(server), timeout=30)) as http:
        http.request("GET", "/long-download?patience=0.01")
        response = http.getresponse()
        mib_written(server)
        with pytest.raises((IncompleteRead, ConnectionResetError)):
            response.read()
    assert "Traceback" not in server.output
