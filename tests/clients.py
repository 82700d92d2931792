"""A client of a running server, written from docs/protocol.md alone."""

import json
import secrets
import sqlite3
import time
from contextlib import closing, contextmanager
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, HTTPErrorProcessor, ProxyHandler, build_opener

from websockets.sync.client import connect

from tests.servers import PATIENCE


def query(server, sql, *parameters):
    with closing(sqlite3.connect(server.data_dir / "zhaniao.sqlite3", timeout=PATIENCE)) as db, db:
        return db.execute(sql, parameters).fetchall()


def eventually(check):
    """The first true result of `check`."""
    give_up = time.monotonic() + PATIENCE
    while not (result := check()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)
    return result


def seat_four(server, variant="zhuanzhuan"):
    """Four new guests at one table, in seat order."""
    query(server, "update rooms_room set bot = ''")
    four = [Client(server).queue(variant) for _ in range(4)]
    for client in four:
        client.sit()
    query(server, "update rooms_room set bot = 'normal' where tier < 4")
    return sorted(four, key=lambda client: client.view["you"]["seat"])


@contextmanager
def database_locked(server):
    with closing(sqlite3.connect(server.data_dir / "zhaniao.sqlite3", timeout=PATIENCE)) as db:
        db.execute("begin immediate")
        yield


class _AnyStatus(HTTPErrorProcessor):
    def http_response(self, request, response):
        return response


class Client:
    def __init__(self, server):
        self.server = server
        self.frames = []
        """Every message received, as it came."""
        self.view = None
        self._cookies = CookieJar()
        self._http = build_opener(ProxyHandler({}), HTTPCookieProcessor(self._cookies), _AnyStatus)

    def get(self, path, data=None):
        """Where it redirects to, if anywhere."""
        with self._http.open(self.server.url + path, data, PATIENCE) as response:
            assert response.status < 400, response.status
            return response.headers["Location"]

    def download(self, path):
        with self._http.open(self.server.url + path, timeout=PATIENCE) as response:
            assert response.status == 200
            return response.read()

    def post(self, path, **fields):
        if not self.cookie("csrftoken"):
            self.get("/")
        fields["csrfmiddlewaretoken"] = self.cookie("csrftoken")
        return self.get(path, urlencode(fields).encode())

    def queue(self, variant="zhuanzhuan"):
        self.post("/play/", variant=variant)
        return self

    def sit(self):
        """Wait for a seat and take it."""
        return self.connect(eventually(lambda: self.get("/play/")))

    def connect(self, table_path=None):
        self.table_path = table_path or self.table_path
        self.socket = connect(
            f"ws://127.0.0.1:{self.server.port}/ws{self.table_path}",
            origin=self.server.url,
            additional_headers={"Cookie": f"sessionid={self.cookie('sessionid')}"},
            proxy=None,
            max_queue=None,
            close_timeout=1,
        ).__enter__()  # it stays open until the test closes it or the server stops
        self.receive()
        return self

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def receive(self, timeout=PATIENCE):
        message = json.loads(self.socket.recv(timeout))
        self.frames.append(message)
        if message["type"] == "view":
            self.view = message
        return message

    def expect(self, kind):
        while (message := self.receive())["type"] != kind:
            pass
        return message

    def until(self, check, timeout=PATIENCE):
        """Read until the view passes `check`."""
        while not check(self.view):
            self.receive(timeout)
        return self.view

    def catch_up(self):
        """The messages that were sent before now and not yet read."""
        start = len(self.frames)
        self.send("ping")
        self.expect("pong")
        return self.frames[start:-1]

    @property
    def decision(self):
        return self.view["you"]["decision"]

    def act(self, action):
        """Wait to be asked, answer, and wait for the answer to be taken."""
        self.until(lambda view: view["you"]["decision"])
        asked = self.decision
        assert action in asked["offers"], asked
        self.send("act", hand=self.view["hand"]["id"], decision=asked["number"], action=action)
        self.until(lambda view: view["you"]["decision"] != asked)

    def send_value(self):
        self.value = secrets.token_hex(16)
        self.send("value", hand=self.view["hand"]["id"], value=self.value)
        self.until(lambda view: not view["you"]["value_wanted"])

    def open_hand(self, piao=0):
        self.until(lambda view: view["hand"] and view["hand"]["stage"] == "opening")
        self.send_value()
        if self.decision:
            self.act(f"piao {piao}")

    def play_out(self, choose):
        """Answer with `choose(offers)` until the hand ends, and return its result."""
        while not self.view["hand"]["result"]:
            if self.view["you"]["value_wanted"]:
                self.send_value()
            elif self.decision:
                self.act(choose(self.decision["offers"]))
            else:
                self.receive()
        return self.view["hand"]["result"]

    def session_cookie(self):
        """For a browser that is to be this player."""
        return {"name": "sessionid", "value": self.cookie("sessionid"), "url": self.server.url}

    def cookie(self, name):
        return next((cookie.value for cookie in self._cookies if cookie.name == name), None)
