"""The real server's memory as it plays gold hands, as fast as it can.

Players make random legal moves and take every win. Now and then one leaves and queues again, so
that sockets, tables and bots come and go.
"""

import argparse
import asyncio
import random
import sys
from pathlib import Path

import uvloop

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.rig import site
from benchmarks.rig.players import VARIANTS, Message, Player, You, http_client
from benchmarks.rig.reports import write
from benchmarks.rig.usage import rss_kib

LEAVING_CHANCE = 0.02
STALLED_SECONDS = 120


class Wanderer(Player):
    finished: set[int] = set()

    def see(self, view: Message) -> None:
        if view.hand and view.hand.result:
            self.finished.add(view.hand.id)

    async def choose(self, you: You) -> str:
        return "win" if "win" in you.decision.offers else random.choice(you.decision.offers)

    def after_a_hand(self) -> str:
        return "leave" if random.random() < LEAVING_CHANCE else "ready"


async def measure(running: site.Site, keys: list[str], hands: int) -> dict[str, object]:
    [server] = running.servers
    sizes = {}
    async with http_client() as http, asyncio.TaskGroup() as tasks:
        players = [
            Wanderer(http, [server.url], key, VARIANTS[number // 4 % len(VARIANTS)])
            for number, key in enumerate(keys)
        ]
        playing = [tasks.create_task(player.play()) for player in players]
        for goal in range(hands // 10, hands + 1, hands // 10):
            async with asyncio.timeout(STALLED_SECONDS + hands / 50):
                while len(Wanderer.finished) < goal:  # noqa: ASYNC110
                    await asyncio.sleep(0.1)
            sizes[goal] = round(rss_kib(server.pids()) / 1024, 1)
        for task in playing:
            task.cancel()
    return {"tables": len(keys) // 4, "rss_mib_after_hands": sizes}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=10_000)
    parser.add_argument("--tables", type=int, default=250)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with site.prepared_site(servers=0, pace=0) as running:
        site.open_the_rooms(bots=True)
        keys = site.create_players(4 * options.tables)
        site.start(running)
        report = uvloop.run(measure(running, list(keys.values()), options.hands))
        running.show_errors()
    write(report, as_json=options.json)


if __name__ == "__main__":
    main()
