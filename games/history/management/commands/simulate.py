import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
from django.core.management import CommandError
from django.utils.translation import gettext as _
from tqdm import tqdm

from games.bots.simulation import Tally, simulate
from games.history.console import ConsoleCommand
from games.mahjong.records import record_of
from games.mahjong.variants import VARIANTS, rules_for
from games.rooms import words
from games.rooms.catalogue import GAMES


def number_of_hands(text: str) -> int:
    if not 1 <= int(text) <= 10**9:
        raise ArgumentTypeError("must be from 1 to 1000000000")
    return int(text)


class Command(ConsoleCommand):
    help = "Let Normal bots play, and print the rates of wins, draws and patterns."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--variant", required=True, type=str.lower, choices=VARIANTS)
        parser.add_argument("--hands", required=True, type=number_of_hands)
        parser.add_argument("--seed", required=True, type=int, help="any whole number")
        parser.add_argument("--players", type=int, default=4, help="default 4")
        parser.add_argument("--out", type=Path, help="write the records here, one a line")
        super().add_arguments(parser)

    def handle(self, *args: Any, hands: int, seed: int, players: int, **options: Any) -> None:
        rules = rules_for(options["variant"], {})
        if players not in rules.table_sizes:
            message = _("%(game)s cannot be played by %(players)d.")
            raise CommandError(message % {"game": GAMES[rules.id].name, "players": players})
        tally = Tally()
        with _open(options["out"]) as out:
            played = islice(simulate(rules, players, str(seed)), hands)
            # A log gets the progress now and then; only a terminal can redraw it.
            interval = 0.1 if sys.stderr.isatty() else 10
            for hand in tqdm(played, total=hands, unit=_(" hands"), mininterval=interval):
                tally.add(hand)
                if out:
                    out.write(msgspec.json.encode(record_of(hand)) + b"\n")
        heading = _("%(game)s, %(players)d players, seed %(seed)d, hands played: %(hands)d")
        game = GAMES[rules.id].name
        self.stdout.write(
            heading % {"game": game, "players": players, "seed": seed, "hands": hands}
        )
        self.stdout.write("\n".join(_rates(tally, players)))


def _open(path: Path | None) -> AbstractContextManager[BinaryIO | None]:
    try:
        return path.open("wb") if path else nullcontext()
    except OSError as error:
        message = _("Cannot write %(file)s: %(reason)s")
        raise CommandError(message % {"file": path, "reason": error.strerror}) from None


def _rates(tally: Tally, players: int) -> Iterator[str]:
    groups = {
        _("Outcomes"): [(_("win rate"), tally.hands - tally.drawn), (_("draw rate"), tally.drawn)],
        _("Ways of winning"): [(str(words.WAYS[way]), n) for way, n in tally.ways.most_common()],
        _("Winning seats"): [
            (words.seat(seat, players), tally.winners[seat]) for seat in range(players)
        ],
        _("Winning patterns"): [
            (str(words.PATTERNS[pattern]), n) for pattern, n in tally.patterns.most_common()
        ],
    }
    for title, rows in groups.items():
        yield f"\n{title}"
        for name, hands in rows:
            yield f"{hands / tally.hands:9.2%} {hands:{len(str(tally.hands)) + 1}}  {name}"
