"""How long players are without their tables when a busy server is killed and started again.

Players make a random move every few seconds. As a browser does, each gives a connection ten seconds
to open and then tries another.
"""

import argparse
import asyncio
import random
import sys
import time
from pathlib import Path

import uvloop

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.rig import site
from benchmarks.rig.players import VARIANTS, Message, Player, You, http_client
from benchmarks.rig.reports import write

ARRIVING_TABLES_A_SECOND = 15
PATIENCE_SECONDS = 300
THINKING_SECONDS = (1, 5)


class Returner(Player):
    has_view = False

    def see(self, _view: Message) -> None:
        self.has_view = True

    async def choose(self, you: You) -> str:
        await asyncio.sleep(random.uniform(*THINKING_SECONDS))
        return random.choice(you.decision.offers)


async def until_all_have_views(players: list[Returner]) -> None:
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not all(player.has_view for player in players):  # noqa: ASYNC110
            await asyncio.sleep(0.1)


def timeouts() -> int:
    from django.db import connection  # noqa: PLC0415

    from games.tables.models import HandRecord, JournalEntry  # noqa: PLC0415

    try:
        in_play = JournalEntry.objects.filter(cause="timeout").exclude(text="value").count()
        return in_play + sum(len(record.data["timeouts"]) for record in HandRecord.objects.all())
    finally:
        connection.close()


async def measure(running: site.Site, keys: list[str]) -> dict[str, object]:
    [server] = running.servers
    async with http_client() as http, asyncio.TaskGroup() as tasks:
        players, playing = [], []
        for number, key in enumerate(keys):
            players.append(Returner(http, [server.url], key, VARIANTS[number // 4 % len(VARIANTS)]))
            playing.append(tasks.create_task(players[-1].play()))
            await asyncio.sleep(1 / (4 * ARRIVING_TABLES_A_SECOND))
        await until_all_have_views(players)
        await asyncio.sleep(THINKING_SECONDS[1])
        server.kill()
        killed, before = time.monotonic(), await asyncio.to_thread(timeouts)
        await asyncio.sleep(0.2)  # for the last frames that it sent
        for player in players:
            player.has_view = False
        await asyncio.to_thread(server.start)
        answering = time.monotonic()
        await until_all_have_views(players)
        back = time.monotonic()
        for task in playing:
            task.cancel()
    return {
        "tables": len(keys) // 4,
        "answering_seconds": round(answering - killed, 1),
        "all_back_seconds": round(back - killed, 1),
        "timeouts": await asyncio.to_thread(timeouts) - before,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with site.prepared_site(servers=0, pace=1) as running:
        site.open_the_rooms()
        keys = site.create_players(4 * options.tables)
        site.start(running)
        report = uvloop.run(measure(running, list(keys.values())))
        running.show_errors()
    write(report, as_json=options.json)


if __name__ == "__main__":
    main()
