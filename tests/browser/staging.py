"""Rare positions, made by the real engine and views, and fed to the page by the test itself."""

import json
from pathlib import Path

from msgspec.json import encode

from accounts.models import User
from games.history.frames import frames
from games.history.replays import stand_ins
from games.mahjong import records
from tests.browser.pages import TablePage
from tests.clients import eventually

NAMES = ("老陈", "湘江边的辣妹子", "岳麓山刘嗲嗲", "Wilhelmina W")
_CASES = Path(__file__).parents[1] / "games/mahjong/cases/named.jsonl"


def case(name):
    cases = map(json.loads, _CASES.read_text(encoding="utf-8").splitlines())
    return next(record for record in cases if record["name"] == name)


def view_at(record, seat, steps=None):
    """What `seat` is sent after the record's first `steps` actions, or after them all."""
    record = {"format": 1, "dealer": 0, "actions": [], **record}
    gold = record.get("gold") or {"multiplier": 100, "stakes": [19_980] * len(record["hands"])}
    so_far = record | {"gold": gold, "actions": record["actions"][:steps]}
    record = records.read_record(json.dumps(so_far))
    terms, players = stand_ins(record)
    terms.pk, terms.turn_seconds, terms.claim_seconds, terms.fee = 1, 15, 8, 20
    for player, name in zip(players, NAMES, strict=False):
        player.user = User(nickname=name)
    *_, frame = frames(record, terms, players)
    people = [{"name": name, "bot": None, "present": True, "ready": False} for name in NAMES]
    host = {"kind": "gold", "floating": False, "deadline": frame.hand["result"] and 20_000}
    host["titles"] = [{"zh-hans": "三湘名宿", "en": "Veteran"}] * len(record.hands)
    view = {
        "type": "view",
        "now": 0,
        "table": {"id": 1, "host": host, "seats": people[: len(record.hands)]},
        "hand": frame.hand | {"roll": (3, 4)},
        "you": frame.you[seat],
        "events": frame.events[seat],
    }
    return json.loads(encode(view))


def in_match(view, number=3, version=1):
    """The same position in a friend match of eight hands."""
    host = {"kind": "friends", "number": number, "hands": 8, "version": version}
    host["scores"] = [120, -20, -100, 0]
    players = [player | {"stake": None, "gain": None} for player in view["hand"]["players"]]
    hand = view["hand"] | {"multiplier": None, "fee": 0, "players": players}
    return view | {"table": view["table"] | {"host": host}, "hand": hand}


class StagedTable(TablePage):
    def __init__(self, page, view):
        super().__init__(page)
        self.view = view
        self.answers_pings = True
        self.refusals = 0
        self._requests = []
        page.route_web_socket("**/ws/**", self._accept)

    def show(self, view):
        self.view = view
        self.send(view)

    def send(self, message):
        self.socket.send(json.dumps(message))
        self._settle()

    def requests(self):
        self._settle()
        return [request for request in self._requests if request["type"] != "ping"]

    def actions(self):
        return [request["action"] for request in self.requests() if request["type"] == "act"]

    def _accept(self, socket):
        if self.refusals:
            self.refusals -= 1
            socket.close()
            return
        self.socket = socket
        socket.on_message(self._hear)
        socket.send(json.dumps(self.view))

    def _hear(self, text):
        self._requests.append(json.loads(text))
        if self._requests[-1]["type"] == "ping" and self.answers_pings:
            self.socket.send('{"type": "pong"}')

    def _settle(self):
        self.page.evaluate("new Promise(requestAnimationFrame)")


class SlowLink:
    """A socket to the real server, whose news stops reaching the page at its first turn."""

    def __init__(self, page):
        self._page = page
        self._held = None
        self._released = False
        page.route_web_socket("**/ws/**", self._accept)

    def wait_for(self, text):
        def has_come():
            self._page.wait_for_timeout(1)  # messages arrive only while Playwright is called
            return any(text in message for message in self._held)

        eventually(has_come)

    def release(self):
        self._released = True
        for message in self._held:
            self._socket.send(message)

    def _accept(self, socket):
        self._socket = socket
        socket.connect_to_server().on_message(self._pass_on)

    def _pass_on(self, message):
        if self._held is None or self._released or '"pong"' in message:
            self._socket.send(message)
        else:
            self._held.append(message)
        if self._held is None and '"stage":"turn"' in message:
            self._held = []
