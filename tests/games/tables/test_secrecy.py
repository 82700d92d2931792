"""No frame gives away a hidden tile, or another seat's offers.

The proof is by twins: a hand is played again with everything that one seat cannot see changed.
If that seat's frames are the same byte for byte, they cannot have said anything about it.
"""

import json
import random
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import pytest

from accounts.models import User
from games.bots import normal
from games.mahjong import records
from games.mahjong.shuffle import Shuffled, shuffle
from games.mahjong.tiles import NAMES, ONE, pack, unpack
from games.mahjong.variants import rules_for
from games.mahjong.view import view_of
from games.tables.audience import Audience
from games.tables.frames.views import Views
from games.tables.models import Hand, Participant, Seat, Table
from games.tables.play import Move, Play
from games.tables.schedule import Schedule
from games.tables.snapshots import Snapshot
from tests.clients import eventually, query, seat_four

WATCHED = 0
VARIANTS = ["zhuanzhuan", "hunan", "xiangyin"]


class World:
    """A table with a stopped clock, and every frame that it sends to the watched seat."""

    user_id = WATCHED + 1

    def __init__(self, variant, deal, monkeypatch):
        monkeypatch.setattr("games.tables.play.shuffle", lambda *_: Shuffled(deal, (1, 2)))
        users = [User(pk=seat + 1, nickname="牌友", avatar="bird") for seat in range(4)]
        players = [Participant(position=n, user=user, stake=9_000) for n, user in enumerate(users)]
        terms = Hand(pk=1, variant=variant, options=asdict(rules_for(variant, {})), seed="5eed")
        terms.dealer, terms.turn_seconds, terms.claim_seconds = deal.dealer, 15, 8
        terms.multiplier, terms.daily_cap = 100, 10**6
        opening = [Move(seat, text) for text in ("piao 0", "value") for seat in range(4)]
        self.play = Play(terms, players, opening)
        self.hand = self.play.hand
        self.schedule = Schedule(self.play, 0)
        seats = [Seat(position=seat, user=user) for seat, user in enumerate(users)]
        self.snapshot = Snapshot(Table(pk=1, size=4), seats, {}, self.play)
        self.audience = Audience()
        self.frames = []
        self.now = self.events_told = 0

    def deliver(self, message):
        if not self.play.is_over:
            self.frames.append(message)

    def step(self, seat=None, action=None):
        """One answer, or with none, the end of a pause."""
        if self not in self.audience:
            self.audience.admit(self)
        if seat is None:
            self.now += 2
            self.schedule.advance([], self.now)
        elif self.schedule.accept(seat, self.schedule.prompts[seat].decision.number, action):
            self.schedule.advance([Move(seat, action)], self.now)
        events, self.events_told = self.hand.events[self.events_told :], len(self.hand.events)
        self.audience.tell(self.snapshot, self.schedule, events, self.now)

    def play_round(self, choose):
        """One turn or window, with the others answering before the watched seat."""
        answers = {}
        for seat in sorted(self.schedule.prompts, reverse=True):
            answers[seat] = choose(seat, self.schedule.prompts[seat].decision.offers)
        was_window = self.hand.stage != "turn"
        for seat, action in answers.items():
            self.step(seat, action)
        if was_window:
            self.step()
        return answers


def twin_of(deal, finished, rng):
    """The deal with every tile that the watched seat never saw shuffled among the hidden places."""
    hands = [list(tiles) for tiles in deal.hands]
    wall = list(deal.wall)
    places = []
    for player in finished.board.others(WATCHED):
        kept = Counter(unpack(player.concealed))
        for index, tile in enumerate(hands[player.seat]):
            if kept[tile]:
                kept[tile] -= 1
                places.append((hands[player.seat], index))
    draws = [event for event in finished.events if event.kind == "draw"]
    for index, (_, seat, (tile,), *_) in enumerate(draws):
        shown = {t for event in finished.events if event.kind != "draw" for t in event.tiles}
        if seat != WATCHED and tile not in shown:
            places.append((wall, index))
    if len(finished.board.wall) == len(wall) - len(draws):  # nothing was taken from the back
        places += [(wall, index) for index in range(len(draws), len(wall))]
    tiles = [holder[index] for holder, index in places]
    rng.shuffle(tiles)
    for (holder, index), tile in zip(places, tiles, strict=True):
        holder[index] = tile
    return deal._replace(hands=hands, wall=wall)


@pytest.mark.parametrize("variant", VARIANTS)
def test_frames_do_not_depend_on_what_is_hidden(variant, monkeypatch):
    monkeypatch.setattr("games.tables.schedule.BLUFF_CHANCE", 1)
    rng = random.Random(variant)
    frames_compared = offers_that_differed = 0
    for number in range(40):
        deal = shuffle(f"{variant}{number}", [""] * 4, number % 4).deal
        world, script = World(variant, deal, monkeypatch), []

        def improvise(seat, offers, hand=world.hand):
            if rng.random() < 0.5 or seat not in hand.offers:
                return rng.choice(offers)
            return str(normal.choose(view_of(hand, seat)))

        while world.hand.stage not in {"over", "last_tile"}:
            script.append((len(world.frames), world.play_round(improvise)))

        twin = World(variant, twin_of(deal, world.hand, rng), monkeypatch)
        for frames_before, answers in script:
            asked = {seat: prompt.decision.offers for seat, prompt in twin.schedule.prompts.items()}
            assert twin.frames == world.frames[:frames_before]
            # A move that needed the hidden tiles, such as the win, ends what can be compared.
            if any(a != "pass" and a not in asked.get(seat, ()) for seat, a in answers.items()):
                break
            offers_that_differed += asked.keys() != answers.keys()
            twin.play_round(lambda seat, _, answers=answers: answers.get(seat, "pass"))
        frames_compared += len(twin.frames)
    assert frames_compared > 1_500
    assert offers_that_differed > 30


@pytest.mark.parametrize("variant", VARIANTS)
def test_views_made_of_kept_parts_are_the_same_as_fresh_ones(variant, monkeypatch):
    rng = random.Random(variant)
    for number in range(12):
        world = World(variant, shuffle(f"{variant}{number}", [""] * 4, 0).deal, monkeypatch)
        every_step, now_and_then = Views(world.schedule), Views(world.schedule)
        while not world.play.is_over:
            if rng.random() < 0.1:
                world.play.apply(Move(rng.randrange(4), rng.choice(["auto on", "auto off"])))
            elif prompts := world.schedule.prompts:
                seat = rng.choice(list(prompts))
                is_careful = number % 2 and seat in world.hand.offers
                best = is_careful and str(normal.choose(view_of(world.hand, seat)))
                world.step(seat, best or rng.choice(prompts[seat].decision.offers))
            else:
                world.step()
            fresh = Views(world.schedule)
            for kept in [every_step, now_and_then][: 1 + (rng.random() < 0.2)]:
                assert kept.hand() == fresh.hand()
                assert list(map(kept.you, range(4))) == list(map(fresh.you, range(4)))


def tiles_named_in(frame):
    """Every tile in a frame, wherever it is, apart from the hints and offers made from them."""
    you = {
        key: frame["you"][key] for key in frame["you"].keys() - {"waits", "waits_after", "decision"}
    }
    text = json.dumps({**frame, "you": you, "events": []})
    return Counter(re.findall(r'"([1-9][msp])"', text))


def sights(record, seat):
    """All that the seat can see at each point of a hand: its tiles, and the offers made to it."""
    hand = records.start(record)
    tiles, offers = [Counter()], set()

    def look():
        hidden = pack(hand.board.wall.tiles) + sum(p.concealed for p in hand.board.others(seat))
        tiles.append(Counter(NAMES[tile] for tile in unpack(4 * sum(ONE) - hidden)))
        offers.add((hand.times_asked[seat], tuple(map(str, hand.offers.get(seat, ())))))

    look()
    for move in records.moves(record):
        hand.answer(*move)
        look()
        hand.proceed()
        look()
    return tiles, offers


def test_a_real_socket_carries_only_what_its_seat_can_see(serve):
    server = serve(env={"ZHANIAO_PACE": "0"})
    query(server, "update rooms_room set min_gold = fee, max_gold = null where tier < 3")
    query(server, "update rooms_multiplierstep set multiplier = 1")

    def play(client):
        rng = random.Random(client.view["you"]["seat"])
        for hands_left in reversed(range(4)):
            client.play_out(rng.choice)
            if hands_left:
                client.send("ready")
                client.until(lambda view: not view["hand"]["result"])

    clients = [client for variant in VARIANTS for client in seat_four(server, variant)]
    with ThreadPoolExecutor(len(clients)) as threads:
        list(threads.map(play, clients))
    eventually(lambda: query(server, "select count(*) from tables_handrecord") == [(12,)])
    stored = dict(query(server, "select hand_id, data from tables_handrecord"))
    checked = 0
    for client in clients:
        seat = client.view["you"]["seat"]
        allowed = {key: sights(records.read_record(data), seat) for key, data in stored.items()}
        for frame in client.frames:
            if frame["type"] != "view" or frame["hand"]["result"]:
                continue
            tiles, offers = allowed[frame["hand"]["id"]]
            assert tiles_named_in(frame) in tiles
            assert json.loads(stored[frame["hand"]["id"]])["seed"] not in json.dumps(frame)
            if (decision := frame["you"]["decision"]) and decision["number"]:
                assert (decision["number"], tuple(decision["offers"])) in offers
            for event in frame["events"]:
                if event["seat"] != seat and event["kind"] in {"draw", "replacement", "denied"}:
                    assert event == {"kind": event["kind"], "seat": event["seat"], "tiles": []}
            checked += 1
    assert checked > 1_000
