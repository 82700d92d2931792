"""Play real hands over real sockets while each part of the site is killed, frozen and restarted.

Exits with 1 if a move was lost, a hand is stuck or any gold is wrong.
"""

# ruff: noqa: PLC0415 (models can be imported only once the site's settings are chosen)

import argparse
import asyncio
import json
import multiprocessing
import random
import signal
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import msgspec

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.rig import faults, reckoning, site
from benchmarks.rig.players import VARIANTS, Message, Player, You, http_client

SET_UPS = {"embedded": 0, "several": 2}
MUST_BE_ZERO = ("moves_lost", "hands_stuck", "gold_errors")
QUIET_SECONDS = 60
"""When no player has been shown a move for this long, whatever is unfinished is stuck."""


class Witness(Player):
    """Plays to win, with enough chance that a move made twice would differ."""

    last_progress = time.monotonic()
    thinking = 0.0

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.testimony = reckoning.Testimony()

    def see(self, view: Message) -> None:
        self.testimony.note(view)
        if view.events:
            Witness.last_progress = time.monotonic()

    async def choose(self, you: You) -> str:
        await asyncio.sleep(random.uniform(0, 2 * self.thinking))
        offers = you.decision.offers
        for wanted in "win", "kong", "dice_kong", "pung", "take", "pass":
            if found := [offer for offer in offers if offer.startswith(wanted)]:
                return found[0]
        held = [*msgspec.json.decode(you.tiles), *filter(None, [you.drawn])]

        def company(offer: str) -> float:
            near = (3 - abs(int(t[0]) - int(offer[-2])) for t in held if t[1] == offer[-1])
            return sum(max(each, 0) for each in near) + 3 * random.random()

        return min(offers, key=company)


def seat_friends(people: list[int]) -> None:
    """These start in friend matches, and go on to the gold queue."""
    from games.rooms.friends import founding, seating

    for number in range(len(people) // 4):
        host, *others = people[4 * number : 4 * number + 4]
        room = founding.open_room(host, 4, variant=VARIANTS[number % 3], hands=8)
        for user_id in others:
            seating.sit(room.pk, user_id)


def unsettled_hands() -> int:
    from django.db import connection

    from games.tables.models import Hand

    try:
        return Hand.objects.filter(status__in=Hand.UNSETTLED).count()
    finally:
        connection.close()


def seconds_to_take_over(server: site.WebServer, harm: signal.Signals) -> float:
    """From the signal until another process holds every table that the server did."""
    from django.db import connection
    from django.utils import timezone

    from games.tables.models import Lease, Table

    struck = timezone.now()
    server.signal(harm)
    time.sleep(3)  # by when its lease is the one that is not being renewed
    dead = Lease.objects.filter(ends_at__gt=struck).earliest("ends_at").holder
    while Table.objects.filter(is_open=True, holder=dead).exists():
        assert (timezone.now() - struck).total_seconds() < QUIET_SECONDS, "nobody took over"
        time.sleep(0.05)
    seconds = (timezone.now() - struck).total_seconds()
    connection.close()
    server.kill()
    server.start()
    return round(seconds, 1)


async def play_through_faults(
    running: site.Site, keys: list[str], options: argparse.Namespace
) -> tuple[list[Witness], dict[str, Any]]:
    rng, harms = random.Random(options.seed), faults.faults_of(running)
    order = faults.in_random_order(harms, options.kills, rng)
    urls = [server.url for server in running.servers]
    Witness.thinking = options.thinking
    async with http_client() as http, asyncio.TaskGroup() as tasks:
        players = [Witness(http, urls, key, VARIANTS[n // 4 % 3]) for n, key in enumerate(keys)]
        playing = [tasks.create_task(player.play()) for player in players]
        for number, name in enumerate(order, 1):
            # Each fault strikes in mid-play.
            mended = time.monotonic()
            while Witness.last_progress < mended and time.monotonic() < mended + QUIET_SECONDS:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            await asyncio.sleep(rng.uniform(0.5, 3))
            sys.stderr.write(f"{number}/{len(order)} {name}\n")
            await asyncio.to_thread(harms[name], rng.uniform(0, options.longest))
        report = {"faults": dict(Counter(name.split()[0] for name in order))}
        if len(running.servers) > 1:
            # The first one's tables go to the second, which then has them all to lose.
            for server, harm in zip(running.servers, (signal.SIGSTOP, signal.SIGKILL), strict=True):
                await asyncio.sleep(5)
                seconds = await asyncio.to_thread(seconds_to_take_over, server, harm)
                report[f"take_over_seconds_after_{harm.name.lower()}"] = seconds
        Witness.thinking, Witness.last_progress = 0, time.monotonic()
        for player in players:
            player.wants_more = False
        calm = 0
        while calm < 3 and time.monotonic() < Witness.last_progress + QUIET_SECONDS:
            await asyncio.sleep(1)
            calm = 0 if await asyncio.to_thread(unsettled_hands) else calm + 1
        for task in playing:
            task.cancel()
    return players, report


def run(set_up: str, options: argparse.Namespace) -> dict[str, Any]:
    forgetful = (sys.executable, "-m", "benchmarks.rig.forgetful")
    serve = [*(forgetful if options.without_journal else site.MANAGE), "serve"]
    with site.prepared_site(servers=SET_UPS[set_up], pace=0.1, serve=serve) as running:
        from accounts.wallets.models import Wallet
        from games.tables.models import Hand, HandRecord

        site.open_the_rooms()
        keys = site.create_players(4 * options.tables)
        seat_friends(list(keys)[: 4 * -(-options.tables // 5)])
        before = dict(Wallet.objects.values_list("pk", "balance"))
        site.start(running)
        started = time.monotonic()
        players, report = asyncio.run(play_through_faults(running, list(keys.values()), options))
        testimonies = [player.testimony for player in players]
        lost, seen = reckoning.moves_lost(testimonies)
        if options.log:
            Path(f"{options.log}.{set_up}").write_text(running.logs())
        return {
            "tables": options.tables,
            **report,
            "seconds": round(time.monotonic() - started),
            "hands_settled": HandRecord.objects.count(),
            "moves_seen": seen,
            "reconnections": sum(player.reconnections for player in players),
            "timeouts": sum(len(record.data["timeouts"]) for record in HandRecord.objects.all()),
            "hands_void": Hand.objects.filter(status=Hand.Status.VOID).count(),
            "moves_lost": lost,
            "hands_stuck": unsettled_hands(),
            "gold_errors": reckoning.gold_errors(testimonies, before),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100, help="faults in each set-up")
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--set-up", choices=SET_UPS, action="append", help="default: both")
    parser.add_argument("--longest", type=float, default=9, help="seconds that a fault may last")
    parser.add_argument("--thinking", type=float, default=0.3, help="mean seconds for a move")
    parser.add_argument("--seed", type=int, help="for the order and length of the faults")
    parser.add_argument("--log", metavar="FILE", help="keep the site's logs in FILE.SET-UP")
    parser.add_argument("--without-journal", action="store_true", help="to see losses counted")
    options, reports = parser.parse_args(), {}
    for set_up in options.set_up or SET_UPS:  # Django is set up once in a process
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            reports[set_up] = process.submit(run, set_up, options).result()
    totals = {key: sum(report[key] for report in reports.values()) for key in MUST_BE_ZERO}
    if options.json:
        sys.stdout.write(json.dumps(totals | reports, indent=2) + "\n")
    else:
        for set_up, report in reports.items():
            sys.stdout.writelines(f"{set_up} {key}: {value}\n" for key, value in report.items())
    sys.exit(any(totals.values()) or not all(each["moves_seen"] for each in reports.values()))


if __name__ == "__main__":
    main()
