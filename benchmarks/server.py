"""What a discard costs the real server, with real gold hands played through the queue.

Players discard what they draw, about once a second at each table, and pass on everything else.
Tables arrive over the length of one hand, so that hands end, settle and are dealt at an even rate.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import subprocess
import sys
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from statistics import quantiles
from typing import Any

import uvloop

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.rig import site
from benchmarks.rig.players import VARIANTS, Message, Player, You, http_client
from benchmarks.rig.reports import write
from benchmarks.rig.usage import cpu_seconds, rss_kib

PEER_DRIVER = Path(__file__).with_name("peers") / "majiang_server_load.cjs"
SEATING_SECONDS = 300


@dataclass
class Tally:
    latencies: list[float] = field(default_factory=list)
    frames: int = 0
    finished: set[int] = field(default_factory=set)


@dataclass
class Discard:
    sent_at: float = 0
    heard_by: int = 0


class Discarder(Player):
    patience = 60
    thinking = 1.0
    has_sat = False
    tally = Tally()
    latest: defaultdict[str | None, Discard] = defaultdict(Discard)

    def see(self, view: Message) -> None:
        self.has_sat = True
        self.tally.frames += 1
        if view.hand and view.hand.result:
            self.tally.finished.add(view.hand.id)
        if view.events and view.events[0].kind == "discard":
            discard = self.latest[self.table_path]
            discard.heard_by += 1
            if discard.heard_by == 4:
                self.tally.latencies.append(time.perf_counter() - discard.sent_at)

    async def choose(self, you: You) -> str:
        offers = you.decision.offers
        if not (discards := [offer for offer in offers if offer.startswith("discard")]):
            return "pass" if "pass" in offers else offers[0]
        await asyncio.sleep(self.thinking * random.uniform(0.9, 1.1))
        self.latest[self.table_path] = Discard(time.perf_counter())
        return f"discard {you.drawn}" if you.drawn else discards[0]


async def measure(running: site.Site, keys: list[str], options: argparse.Namespace) -> dict:
    def cpu() -> dict[str, float]:
        return {name: cpu_seconds(part.pids()) for name, part in running.parts.items()}

    pids = [pid for server in running.servers for pid in server.pids()]
    await asyncio.sleep(2)
    idle = rss_kib(pids)
    Discarder.thinking = options.thinking
    async with http_client() as http, asyncio.TaskGroup() as tasks:
        playing, players = [], []
        for number in range(options.tables):
            # As behind a proxy that hashes a table's path, unless every socket is to take its luck.
            urls = [server.url for server in running.servers]
            urls = urls if options.relayed else [urls[number % len(urls)]]
            for key in keys[4 * number : 4 * number + 4]:
                players.append(Discarder(http, urls, key, VARIANTS[number % 3]))
                playing.append(tasks.create_task(players[-1].play()))
            await asyncio.sleep(options.warmup / options.tables)
        async with asyncio.timeout(SEATING_SECONDS):
            while not all(player.has_sat for player in players):  # noqa: ASYNC110
                await asyncio.sleep(0.5)
        await asyncio.sleep(5)
        gc.disable()  # the client's own pauses would count as the server's
        tally = Discarder.tally = Tally()
        before, own_before, began = cpu(), time.process_time(), time.monotonic()
        await asyncio.sleep(options.seconds)
        Discarder.tally = Tally()
        used = {name: seconds - before[name] for name, seconds in cpu().items()}
        wall, own, rss = time.monotonic() - began, time.process_time() - own_before, rss_kib(pids)
        for task in playing:
            task.cancel()
    discards, percentiles = len(tally.latencies), quantiles(tally.latencies, n=100)
    return {
        "tables": options.tables,
        "seconds": round(wall, 1),
        "discards": discards,
        "discards_per_second": round(discards / wall),
        "hands_finished": len(tally.finished),
        "messages_out_per_discard": round(tally.frames / discards, 2),
        "server_cpu_us_per_discard": round(1e6 * sum(used.values()) / discards),
        "cpu_share": {name: round(seconds / wall, 3) for name, seconds in used.items()},
        "client_cpu_share": round(own / wall, 3),
        "discard_to_all_four_ms": {f"p{n}": round(1000 * percentiles[n - 1], 1) for n in (50, 99)},
        "idle_rss_mib": round(idle / 1024),
        "rss_mib": round(rss / 1024),
        "rss_kib_per_table": round((rss - idle) / options.tables),
        "reconnections": sum(player.reconnections for player in players),
        "load_average": round(os.getloadavg()[0], 2),
    }


def measure_peer(options: argparse.Namespace) -> dict[str, Any]:
    sizes = ["--tables", str(options.tables), "--seconds", str(options.seconds)]
    command = ["node", PEER_DRIVER, "--modules", options.peer, *sizes]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)  # noqa: S603


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=250)
    parser.add_argument("--seconds", type=float, default=60, help="measured, after the warm-up")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--warmup", type=float, default=55, help="seconds in which tables arrive")
    parser.add_argument("--thinking", type=float, default=1, help="seconds before each discard")
    parser.add_argument("--uvicorn", action="store_true", help="in place of Daphne")
    parser.add_argument("--servers", type=int, default=0, help="this many, on PostgreSQL and Redis")
    parser.add_argument("--relayed", action="store_true", help="sockets go to servers at random")
    parser.add_argument("--peer", metavar="FOLDER", help="where npm has installed majiang-server")
    options = parser.parse_args()
    serve = [*site.MANAGE, "serve", *["--uvicorn"] * options.uvicorn]
    with site.prepared_site(servers=options.servers, pace=0, serve=serve) as running:
        site.open_the_rooms()
        keys = site.create_players(4 * options.tables)
        site.start(running)
        report = uvloop.run(measure(running, list(keys.values()), options))
        running.show_errors()
    if options.peer:
        report["peer"] = measure_peer(options)
    write(report, as_json=options.json)


if __name__ == "__main__":
    main()
