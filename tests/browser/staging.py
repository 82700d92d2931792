"""Rare positions, made by the real engine and views, and fed to the page by the test itself."""

import json
from pathlib import Path

from msgspec.json import encode

from accounts.models import User
from games.mahjong import records
from games.tables.frames.private import events_view, seat_view
from games.tables.frames.public import hand_view
from games.tables.models import Hand, Participant
from games.tables.play import Play
from games.tables.schedule import Schedule
from tests.browser.pages import TablePage
from tests.clients import eventually

NAMES = ("老陈", "湘江边的辣妹子", "岳麓山刘嗲嗲", "Wilhelmina W")
_CASES = Path(__file__).parents[1] / "games/mahjong/cases/named.jsonl"


def case(name):
    cases = map(json.loads, _CASES.read_text(encoding="utf-8").splitlines())
    return next(record for record in cases if record["name"] == name)


def view_at(record, seat, steps=None):
    """What `seat` is sent after the record's first `steps` actions, or after them all."""
    record = records.read_record(json.dumps({"format": 1, "dealer": 0, "actions": [], **record}))
    hand, told = records.start(record), 0
    for mover, action in records.moves(record)[:steps]:
        told = len(hand.events)
        hand.act(mover, action)
    schedule = Schedule(_play(record, hand), now=0)
    people = [{"name": name, "bot": None, "present": True, "ready": False} for name in NAMES]
    host = {"kind": "gold", "floating": False, "deadline": hand.result and 20_000}
    host["titles"] = [{"zh-hans": "三湘名宿", "en": "Veteran"}] * len(record.hands)
    view = {
        "type": "view",
        "now": 0,
        "table": {"id": 1, "host": host, "seats": people[: len(record.hands)]},
        "hand": hand_view(schedule),
        "you": None if seat is None else seat_view(schedule, seat),
        "events": events_view(hand.events[told:], seat),
    }
    return json.loads(encode(view))


def in_match(view, number=3, version=1):
    """The same position in a friend match of eight hands."""
    host = {"kind": "friends", "number": number, "hands": 8, "version": version}
    host["scores"] = [120, -20, -100, 0]
    players = [player | {"stake": None, "gain": None} for player in view["hand"]["players"]]
    hand = view["hand"] | {"multiplier": None, "fee": 0, "players": players}
    return view | {"table": view["table"] | {"host": host}, "hand": hand}


def _play(record, hand):
    gold = record.gold or records.Gold(100, [19_980] * len(record.hands))
    terms = Hand(pk=1, variant=record.variant, dealer=record.dealer, turn_seconds=15)
    terms.options, terms.claim_seconds = records.record_of(hand).options, 8
    terms.multiplier, terms.daily_cap, terms.fee = gold.multiplier, gold.daily_cap, 20
    today = gold.today or [0] * len(gold.stakes)
    players = [
        Participant(position=seat, user=User(nickname=NAMES[seat]), stake=stake, today=today[seat])
        for seat, stake in enumerate(gold.stakes)
    ]
    play = Play(terms, players)
    play.hand, play.values, play.opening_roll = hand, [""] * len(players), (3, 4)
    return play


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
