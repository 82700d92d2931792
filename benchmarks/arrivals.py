"""How long a crowd takes to be seated, when all of it presses "quick start" at the same moment.

Each player does as a browser does: it follows the redirect to the queue's page, and then asks twice
a second until it is led to a table. Nobody opens a socket.
"""

import argparse
import asyncio
import os
import sys
import time
from collections import Counter
from pathlib import Path

import aiohttp
import uvloop

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.rig import site
from benchmarks.rig.players import CSRF_TOKEN, VARIANTS, http_client
from benchmarks.rig.reports import write
from benchmarks.rig.usage import cpu_seconds

POLL_SECONDS = 0.5
PATIENCE_SECONDS = 120


class Crowd:
    def __init__(self, http: aiohttp.ClientSession, url: str) -> None:
        self.requests: Counter[str] = Counter()
        self.last_ticket_at = 0.0
        self._http, self._url = http, f"{url}/play/"

    async def arrive(self, key: str, variant: str) -> None:
        """Returns when the player has been told of their table."""
        headers = {"Cookie": f"sessionid={key}; csrftoken={CSRF_TOKEN}"}
        await self._ask("POST", headers, {"variant": variant, "csrfmiddlewaretoken": CSRF_TOKEN})
        self.last_ticket_at = time.monotonic()
        while not (place := await self._ask("GET", headers)):
            headers["HX-Request"] = "true"
            await asyncio.sleep(POLL_SECONDS)
        assert place.startswith("/tables/"), f"a player was sent to {place}"

    async def _ask(self, method: str, headers: dict[str, str], form: object = None) -> str | None:
        self.requests[method] += 1
        options = {"headers": headers, "data": form, "allow_redirects": False}
        async with self._http.request(method, self._url, **options) as response:
            response.raise_for_status()
            await response.read()
            return response.headers.get("Location") or response.headers.get("HX-Redirect")


def wait_until_seated(players: int) -> float:
    from django.db import connection  # noqa: PLC0415

    from games.tables.models import Seat  # noqa: PLC0415

    deadline = time.monotonic() + PATIENCE_SECONDS
    try:
        while Seat.objects.exclude(user=None).count() < players:
            assert time.monotonic() < deadline, "some players were never seated"
            time.sleep(0.05)
        return time.monotonic()
    finally:
        connection.close()


async def measure(running: site.Site, keys: list[str]) -> dict[str, object]:
    def cpu() -> float:
        return sum(cpu_seconds(part.pids()) for part in running.parts.values())

    first, *keys = keys
    async with http_client(keep_alive=True) as http, asyncio.timeout(PATIENCE_SECONDS):
        # One has played and one is in the lobby, or the first to come would be given bots.
        await Crowd(http, running.servers[0].url).arrive(first, VARIANTS[0])
        await http.get(f"{running.servers[0].url}/rooms/counts/", raise_for_status=True)
        crowd = Crowd(http, running.servers[0].url)
        before, own_before, began = cpu(), time.process_time(), time.monotonic()
        seated = asyncio.create_task(asyncio.to_thread(wait_until_seated, 1 + len(keys)))
        # Four by four, since fewer than four in a room are meant to wait for others.
        await asyncio.gather(
            *(crowd.arrive(key, VARIANTS[n // 4 % len(VARIANTS)]) for n, key in enumerate(keys))
        )
        told, used = time.monotonic(), cpu() - before
        return {
            "players": len(keys),
            "all_queued_seconds": round(crowd.last_ticket_at - began, 2),
            "all_seated_seconds": round(await seated - began, 2),
            "all_told_seconds": round(told - began, 2),
            "requests": dict(crowd.requests),
            "server_cpu_seconds": round(used, 2),
            "client_cpu_seconds": round(time.process_time() - own_before, 2),
            "load_average": round(os.getloadavg()[0], 2),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000, help="best a multiple of four")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with site.prepared_site(servers=0, pace=1) as running:
        keys = site.create_players(1 + options.players)
        site.start(running)
        report = uvloop.run(measure(running, list(keys.values())))
        running.show_errors()
    write(report, as_json=options.json)


if __name__ == "__main__":
    main()
