"""A real server whose deals a test chooses. The product itself has no way to do that.

    server = serve(command=rigged.COMMAND)
    rigged.stack(server, hands=[...], wall="...")

People sit from seat 0 in the order in which their accounts were made, and seat 0 deals first.
"""

# ruff: noqa: PLC0415 (Django can be imported only once the command has chosen the data folder)

import json
import os
import sys
from pathlib import Path

from benchmarks.rig.altered import run_altered
from games.mahjong.board import Deal
from games.mahjong.tiles import parse_tiles

COMMAND = (sys.executable, "-m", "tests.rigged")


def stack(server, hands, wall, dice=(), **_):
    """Fix every deal from now on. `hands` starts with the dealer's; a record's keys will do."""
    deal = {"hands": hands, "wall": wall, "dice": dice}
    (server.data_dir / "rigged.json").write_text(json.dumps(deal))


def break_hand(server, hand_id, part):
    """From now on a bug strikes whenever the hand's `part`, "moves" or "settling", is run."""
    (server.data_dir / f"broken-{part}-{hand_id}").touch()


def deal_of(dealer, hands, wall, dice=()):
    by_seat = [parse_tiles(hands[(seat - dealer) % len(hands)]) for seat in range(len(hands))]
    return Deal(dealer, by_seat, parse_tiles(wall), [tuple(roll) for roll in dice])


def _rig():
    from django.conf import settings

    from games.rooms import dealing
    from games.tables import archive, play, services
    from zhaniao import rounds

    if "RIGGED_MANY_SOCKETS" in os.environ:
        rounds.MANY_SOCKETS = int(os.environ["RIGGED_MANY_SOCKETS"])
        read, proof = rounds.Rounds._read, Path(settings.DATA_DIR, "read-in-a-round")
        rounds.Rounds._read = lambda *both: proof.touch() or read(*both)
    honest_shuffle = play.shuffle

    def shuffle(seed, values, dealer):
        shuffled = honest_shuffle(seed, values, dealer)
        # A hand is dealt again whenever it is reloaded or settled, so it keeps its own copy.
        latest, own = (Path(settings.DATA_DIR, f"{name}.json") for name in ("rigged", seed))
        if not own.exists():
            own.write_text(latest.read_text() if latest.exists() else "null")
        deal = json.loads(own.read_text())
        return shuffled._replace(deal=deal_of(dealer, **deal)) if deal else shuffled

    def breakable(function, part):
        def run(played, *args):
            assert not Path(settings.DATA_DIR, f"broken-{part}-{played.terms.pk}").exists(), "a bug"
            return function(played, *args)

        return run

    play.Play.apply = breakable(play.Play.apply, "moves")
    archive.conclude = breakable(archive.conclude, "settling")
    play.shuffle = shuffle
    services.first_dealer = lambda rules, size: 0
    dealing.lots.shuffle = lambda free: free.sort(reverse=True)


if __name__ == "__main__":
    run_altered(_rig)
