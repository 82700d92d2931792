"""Play gold hands through the real queue and sockets, audit them, tamper, and audit again.

It starts its own `serve` on a temporary folder, and exits with 1 unless the audit is clean, both
during play and after it, and then names all that was tampered with.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from tempfile import TemporaryDirectory
from typing import Any

import django
from django.db import connection
from django.db.models import F
from websockets.exceptions import ConnectionClosed

from tests.clients import Client, eventually
from tests.servers import MANAGE, Server, environment

VARIANTS = ("zhuanzhuan", "hunan", "xiangyin")


def choose(view: dict[str, Any], rng: random.Random) -> str:
    """Good enough to win some hands: take what is offered, and discard the loneliest tile."""
    you = view["you"]
    offers: list[str] = you["decision"]["offers"]
    for wanted in ("win", "kong", "dice_kong", "pung", "take", "pass"):
        if found := [offer for offer in offers if offer.startswith(wanted)]:
            return found[0]

    def company(offer: str) -> int:
        rank, suit = int(offer[-2]), offer[-1]
        held = [*you["tiles"], *filter(None, [you["drawn"]])]
        return sum(max(3 - abs(int(tile[0]) - rank), 0) for tile in held if tile[1] == suit)

    return min(offers, key=company) if offers[0].startswith("discard") else rng.choice(offers)


def play(server: Server, seed: int, stop: threading.Event) -> None:
    """One guest, who takes every grant and now and then changes game."""
    rng, client = random.Random(seed), Client(server)
    while not stop.is_set():
        client.post("/wallet/check-in/")
        client.post("/wallet/relief/claim/")
        client.queue(rng.choice(VARIANTS))
        place = eventually(lambda client=client: stop.is_set() or client.get("/play/"))
        if str(place).startswith("/tables/"):
            with suppress(ConnectionClosed), client.connect(place).socket:
                stay_at_table(client, rng, stop)
        elif place == "/":
            client = Client(server)  # out of gold and of relief


def stay_at_table(client: Client, rng: random.Random, stop: threading.Event) -> None:
    answered = None
    while client.view and not stop.is_set():
        hand, you = client.view["hand"], client.view["you"]
        asked = hand["id"], you["value_wanted"], client.decision, bool(hand["result"])
        if asked != answered:
            answered = asked
            if hand["result"]:
                client.send("ready" if rng.random() < 0.9 else "leave")
            elif you["value_wanted"]:
                client.send("value", hand=hand["id"], value=rng.randbytes(8).hex())
            elif client.decision:
                number, action = client.decision["number"], choose(client.view, rng)
                client.send("act", hand=hand["id"], decision=number, action=action)
        with suppress(TimeoutError):
            client.receive(timeout=0.2)
        client.frames.clear()


def audit(env: dict[str, str]) -> dict[str, Any]:
    started = time.monotonic()
    done = subprocess.run(  # noqa: S603
        [*MANAGE, "audit"], env=environment(env), capture_output=True, text=True, check=False
    )
    seconds = round(time.monotonic() - started, 2)
    return {"exit": done.returncode, "seconds": seconds, "output": done.stdout.splitlines()}


def play_hands(env: dict[str, str], hands: int, players: int) -> dict[str, Any]:
    from games.rooms.models import Room  # noqa: PLC0415
    from games.tables.models import Hand  # noqa: PLC0415

    settled, stop = Hand.objects.filter(status=Hand.Status.SETTLED), threading.Event()
    server = Server(env["ZHANIAO_DATA_DIR"], env=env | {"ZHANIAO_PACE": "0"})
    try:
        server.wait_until_ready()
        Room.objects.update(bot_wait_seconds=0)
        started = time.monotonic()
        with ThreadPoolExecutor(players) as threads:
            guests = [threads.submit(play, server, seed, stop) for seed in range(players)]
            try:
                for count in range(1, hands + 1):
                    eventually(lambda count=count: settled.count() >= count)
                    if count == (hands + 1) // 2:
                        during = audit(env)
            finally:
                stop.set()
        for guest in guests:
            guest.result()
    finally:
        server.stop()
        sys.stderr.write(server.output.partition("Ctrl-C to stop.\n")[2])
    seconds = round(time.monotonic() - started, 1)
    return {"hands": settled.count(), "play_seconds": seconds, "during_play": during}


def tamper() -> list[str]:
    """Returns how the audit must name each change."""
    from accounts.wallets.models import Entry, Wallet  # noqa: PLC0415
    from games.tables.models import HandRecord  # noqa: PLC0415
    from tests.triggers import lift_triggers  # noqa: PLC0415

    lift_triggers()
    wallet, entry = Wallet.objects.latest("pk"), Entry.objects.exclude(wallet=None).earliest("pk")
    Wallet.objects.filter(pk=wallet.pk).update(balance=F("balance") + 1)
    Entry.objects.filter(pk=entry.pk).update(amount=F("amount") + 1)
    record = HandRecord.objects.latest("pk")
    record.data["values"][0] += "0"
    record.save()
    return [
        f"wallet {wallet.pk} has {wallet.balance + 1},",
        f"entry {entry.pk} of",
        f"the record of hand {record.pk} differs",
        "table wallets_entry is not protected",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1_000)
    parser.add_argument("--players", type=int, default=24)
    parser.add_argument("--postgres", metavar="URL", default="", help="an empty database")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        env = {"ZHANIAO_DATA_DIR": folder, "DATABASE_URL": options.postgres}
        os.environ.update(env, DJANGO_SETTINGS_MODULE="zhaniao.settings")
        django.setup()
        if connection.introspection.table_names():
            parser.error("that database is not empty")
        report = play_hands(env, options.hands, options.players) | {"after_play": audit(env)}
        names = tamper()
        report["tampered"] = audit(env)
        connection.close()
    told = "\n".join(report["tampered"]["output"])
    report["missed"] = [name for name in names if name not in told]
    sys.stdout.write(json.dumps(report, indent=2) + "\n")
    exits = [report[run]["exit"] for run in ("during_play", "after_play", "tampered")]
    sys.exit(exits != [0, 0, 1] or bool(report["missed"]))


if __name__ == "__main__":
    main()
