"""The engine's speed beside riichienv's, in CPU time, and the memory that its tables take.

The peer is optional: `pip install riichienv==0.4.11`. Each round draws hands that no earlier round
has seen, and times the engine and the peer on them in turn. The figures are medians of the rounds.
"""

import argparse
import gc
import json
import platform
import subprocess
import sys
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from time import process_time
from typing import Any, TypeAlias

from games.mahjong.distance import after_each_discard, distance
from games.mahjong.hand import Hand
from games.mahjong.rules import Rules
from games.mahjong.shapes import FULL_HAND, MOST_SETS
from games.mahjong.shuffle import shuffle
from games.mahjong.tiles import COPIES, EVERY_TILE, ONE, RANKS, Tile, Tiles, in_order, pack
from games.mahjong.variants import VARIANTS, rules_for

try:
    import riichienv
    from riichienv._riichienv import HandEvaluator  # the Rust class, without its Python wrapper
except ImportError:
    riichienv = None

Calls: TypeAlias = Iterator[object]
"""Work that is not yet done. Each item is one call, or one decision."""

HANDS_FOR_A_PLAYED_ONE = 50
"""A round plays one whole hand for so many that it analyses."""
ALL_TILES = [*EVERY_TILE] * COPIES
RUN_STARTS = [tile for tile in EVERY_TILE if tile % RANKS < RANKS - 2]
STARTS_IN_A_NEW_PROCESS = """
import mmap, pathlib, time, games.mahjong.tiles
def now():
    return time.process_time(), int(pathlib.Path("/proc/self/statm").read_text().split()[1])
before, _, after = now(), __import__("games.mahjong.distance"), now()
print(after[0] - before[0], (after[1] - before[1]) * mmap.PAGESIZE / 2**20)
"""


def random_hand(chance: Random) -> list[Tile]:
    """Fourteen tiles: either as dealt, or a complete hand with up to two of them changed."""
    if chance.random() < 0.5:
        return chance.sample(ALL_TILES, FULL_HAND)
    while True:
        tiles = [chance.choice(EVERY_TILE)] * 2
        for _ in range(MOST_SETS):
            low = chance.choice(RUN_STARTS)
            pung = chance.random() < 0.25
            tiles += [chance.choice(EVERY_TILE)] * 3 if pung else [low, low + 1, low + 2]
        chance.shuffle(tiles)
        for place in range(chance.randrange(3)):
            tiles[place] = chance.choice(EVERY_TILE)
        if max(map(tiles.count, tiles)) <= COPIES:
            return chance.sample(tiles, FULL_HAND)


def random_hands(chance: Random, number: int) -> list[list[Tile]]:
    return [random_hand(chance) for _ in range(number)]


@dataclass
class Engine:
    rules: Rules
    chance: Random

    def calls(self, hands: list[list[Tile]]) -> dict[str, Calls]:
        rules, full, short = self.rules, list(map(pack, hands)), [pack(h[1:]) for h in hands]
        pairs = rules.seven_pairs_win
        return {
            "win": (rules.completes(tiles, ()) for tiles in full),
            "waits": (rules.waits(tiles, ()) for tiles in short),
            "distance": (distance(tiles, seven_pairs=pairs) for tiles in full),
            "discards": (after_each_discard(tiles, seven_pairs=pairs) for tiles in full),
            "play": self.play(len(hands) // HANDS_FOR_A_PLAYED_ONE),
        }

    def calls_from_lists(self, hands: list[list[Tile]]) -> dict[str, Calls]:
        rules, short, pairs = self.rules, [h[1:] for h in hands], self.rules.seven_pairs_win
        return {
            "win": (rules.completes(pack(tiles), ()) for tiles in hands),
            "waits": (rules.waits(pack(tiles), ()) for tiles in short),
            "distance": (distance(pack(tiles), seven_pairs=pairs) for tiles in hands),
            "discards": (self.discards_as_lists(pack(tiles)) for tiles in hands),
        }

    def discards_as_lists(self, tiles: Tiles) -> list[tuple[Tile, int, tuple[Tile, ...]]]:
        found = after_each_discard(tiles, seven_pairs=self.rules.seven_pairs_win)
        return [(tile, steps, in_order(useful)) for tile, (steps, useful) in found.items()]

    def play(self, hands: int) -> Iterator[Hand]:
        """Shuffling and dealing are part of the work."""
        for _ in range(hands):
            hand = Hand(self.rules, shuffle(str(self.chance.random()), [""] * 4, 0).deal)
            while hand.result is None:
                seat = next(iter(hand.offers))
                hand.act(seat, self.chance.choice(hand.offers[seat]))
                yield hand


@dataclass
class Peer:
    """It numbers the four copies of a tile apart, and plays its own game of 136 tiles."""

    chance: Random

    def calls(self, hands: list[list[Tile]]) -> dict[str, Calls]:
        built = [HandEvaluator(self.numbered(tiles[1:]), []) for tiles in hands]
        waits = (hand.get_waits() for hand in built)
        play = self.play(len(hands) // HANDS_FOR_A_PLAYED_ONE)
        return self.calls_from_lists(hands) | {"waits": waits, "play": play}

    def calls_from_lists(self, hands: list[list[Tile]]) -> dict[str, Calls]:
        full, short = list(map(self.numbered, hands)), [self.numbered(h[1:]) for h in hands]
        shanten = riichienv.calculate_shanten
        return {
            "win": (shanten(tiles) < 0 for tiles in full),
            "waits": (HandEvaluator(tiles, []).get_waits() for tiles in short),
            "distance": (shanten(tiles) for tiles in full),
            "discards": (self.discards(tiles) for tiles in full[: len(full) // 10]),
        }

    @staticmethod
    def numbered(tiles: list[Tile]) -> list[int]:
        return [COPIES * tile + tiles[:place].count(tile) for place, tile in enumerate(tiles)]

    @staticmethod
    def discards(held: list[int]) -> list[tuple[Tile, int, list[Tile]]]:
        shanten, found = riichienv.calculate_shanten, []
        for tile, last_copy in {number // COPIES: number for number in held}.items():
            rest = [number for number in held if number != last_copy]
            steps, useful, trial = shanten(rest), [], [*rest, 0]
            for draw in EVERY_TILE:
                trial[-1] = fourth_copy = COPIES * draw + 3
                if fourth_copy not in rest and shanten(trial) < steps:
                    useful.append(draw)
            found.append((tile, steps, useful))
        return found

    def play(self, hands: int) -> Calls:
        for _ in range(hands):
            table = riichienv.RiichiEnv(seed=self.chance.getrandbits(32), skip_mjai_logging=True)
            asked = table.reset()
            while not table.done():
                yield from asked
                choose = self.chance.choice
                asked = table.step({s: choose(view.legal_actions()) for s, view in asked.items()})


def microseconds_each(calls: Calls) -> float:
    done, began = count(), process_time()
    deque(zip(calls, done, strict=False), maxlen=0)
    return 1e6 * (process_time() - began) / next(done)


def measure_speed(engine: Engine, rounds: int, size: int) -> dict[str, dict[str, float]]:
    sides: dict[str, Callable[[list[list[Tile]]], dict[str, Calls]]] = {
        "us": engine.calls,
        "from_list_us": engine.calls_from_lists,
    }
    if riichienv:
        peer = Peer(engine.chance)
        sides |= {"peer_us": peer.calls, "peer_from_list_us": peer.calls_from_lists}
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for _ in range(rounds):
        work = {side: calls(random_hands(engine.chance, size)) for side, calls in sides.items()}
        gc.collect()
        for row in work["us"]:
            for side in (side for side in sides if row in work[side]):
                times[row][side].append(microseconds_each(work[side][row]))
    return {row: summary(by_side) for row, by_side in times.items()}


def summary(times: dict[str, list[float]]) -> dict[str, float]:
    figures = {side: median(values) for side, values in times.items()}
    for ours in ("us", "from_list_us"):
        if theirs := times.get(f"peer_{ours}"):
            ratios = [peer / own for peer, own in zip(theirs, times[ours], strict=True)]
            figures[ours.replace("us", "times_as_fast")] = median(ratios)
    return {name: round(value, 2) for name, value in figures.items()}


def resident_mib() -> float:
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


def measure_memory(engine: Engine, hands: int) -> dict[str, float]:
    """What the tables take at start-up, and what play adds with every hint asked for."""
    command = [sys.executable, "-c", STARTS_IN_A_NEW_PROCESS]
    seconds, mib = map(float, subprocess.check_output(command).split())  # noqa: S603
    figures = {"start_up_seconds": seconds, "start_up_mib": mib}
    before, played = resident_mib(), 0
    for mark in (hands // 10, hands):
        for hand in engine.play(mark - played):
            player = hand.board.players[hand.active]
            if hand.stage == "turn":
                for tile in after_each_discard(player.concealed, seven_pairs=True):
                    engine.rules.waits(player.concealed - ONE[tile], player.melds)
        figures[f"mib_added_by_{mark}_hands"], played = resident_mib() - before, mark
    return {name: round(value, 2) for name, value in figures.items()}


def show(report: dict[str, Any]) -> Iterator[str]:
    for name, value in report.items():
        if isinstance(value, dict):
            yield name
            yield from (f"  {line}" for line in show(value))
        else:
            yield f"{name:28} {value}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=VARIANTS, default="zhuanzhuan")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--hands", type=int, default=20_000, help="to analyse in each round")
    parser.add_argument("--played", type=int, default=10_000, help="hands, to watch memory")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if options.rounds < 1 or options.hands < HANDS_FOR_A_PLAYED_ONE:
        parser.error(f"it takes at least one round of {HANDS_FOR_A_PLAYED_ONE} hands")
    # The peer always looks for seven pairs, so the engine must too.
    rules = rules_for(options.game, {"seven_pairs": True} if options.game == "zhuanzhuan" else {})
    engine = Engine(rules, Random(options.seed))
    report = {
        "python": platform.python_version(),
        "game": options.game,
        "memory": measure_memory(engine, options.played),
        **measure_speed(engine, options.rounds, options.hands),
    }
    print(json.dumps(report, indent=2) if options.json else "\n".join(show(report)))  # noqa: T201


if __name__ == "__main__":
    main()
