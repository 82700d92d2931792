"""The peak memory of one `serve` on SQLite, while four guests a table play as fast as they can."""

import argparse
import json
import random
import re
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from websockets.exceptions import ConnectionClosed

from benchmarks.audit import stay_at_table
from tests.clients import Client, eventually, query
from tests.servers import Server

AS_IN_THE_UNIT = {"MALLOC_ARENA_MAX": "2"}


def play(client: Client, seed: int, stop: threading.Event) -> None:
    rng = random.Random(seed)
    while not stop.is_set():
        client.queue()
        place = eventually(lambda: time.sleep(1) or stop.is_set() or client.get("/play/"))
        if str(place).startswith("/tables/"):
            with suppress(ConnectionClosed), client.connect(place).socket:
                stay_at_table(client, rng, stop)


def measure(server: Server, tables: int, seconds: int) -> dict[str, int]:
    stop, most_open = threading.Event(), 0
    with ThreadPoolExecutor(4 * tables) as threads:
        guests = [threads.submit(play, Client(server), seed, stop) for seed in range(4 * tables)]
        try:
            for _ in range(seconds):
                time.sleep(1)
                [(now_open,)] = query(server, "select count(*) from tables_table where is_open")
                most_open = max(most_open, now_open)
        finally:
            stop.set()
    for guest in guests:
        guest.result()
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    [(hands,)] = query(server, "select count(*) from tables_hand where status = 'settled'")
    peak = int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0]) * 1024
    return {"most_tables": most_open, "hands": hands, "peak_mb": round(peak / 1e6)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=25)
    parser.add_argument("--seconds", type=int, default=90)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        server = Server(folder, env=AS_IN_THE_UNIT)
        try:
            server.wait_until_ready()
            report = measure(server, options.tables, options.seconds)
        finally:
            server.stop()
    sys.stdout.write(json.dumps(report) + "\n")


if __name__ == "__main__":
    main()
