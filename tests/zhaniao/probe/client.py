"""Plain HTTP and WebSocket calls to a server, with every header in the test's hands."""

from contextlib import closing
from http.client import HTTPConnection
from socket import create_connection

from websockets.sync.client import connect

PROBE = {"DJANGO_SETTINGS_MODULE": "tests.zhaniao.probe.settings"}


def fetch(server, path, headers=None, body=None):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        response = connection.getresponse()
        response.body = response.read()
        return response


def open_socket(server, path="/echo", host=None, **options):
    """`host` is only what the Host header says: the connection always goes to the server."""
    host = host or f"127.0.0.1:{server.port}"
    return connect(f"ws://{host}{path}", sock=create_connection(address(server)), **options)


def address(server):
    return "127.0.0.1", server.port
