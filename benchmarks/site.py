"""Fill a big site and a small one, and compare every route, task and command on the two.

It needs Linux, and exits with 1 if anything grows with the site more than it should.
"""

# ruff: noqa: PLC0415 (models can be imported only once the settings are chosen)

import argparse
import json
import logging
import os
import secrets
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import django
from django.conf import settings

PARTS = ("storage", "routes", "tasks", "matching", "slices", "commands", "served")


def measure(options: argparse.Namespace, folder: Path) -> Iterator[Any]:
    from benchmarks.sizes import filling, growth, routes, served, tasks
    from benchmarks.sizes.sites import Site, Storage

    sites = [Site(folder, hands).prepare() for hands in (options.small, options.hands)]
    big = sites[-1]
    if "storage" in options.parts:
        gold = Site(folder, options.middle, "gold-hands").prepare(filling.LARGEST)
        yield Storage("the big site's file", big.bytes_a_hand())
        yield Storage("gold hands of four people", gold.own_bytes_a_hand())
    if "routes" in options.parts:
        yield from routes.compare_routes(sites, options.rounds, options.only)
        yield growth.of_erasing(sites)
    if "tasks" in options.parts:
        yield from tasks.compare_tasks(sites, options.rounds, options.only)
    if "matching" in options.parts:
        yield growth.of_matching(big, [4 * (options.queue // 16), 4 * (options.queue // 4)])
    if "slices" in options.parts:
        yield growth.of_audit_slices(sites)
    if "commands" in options.parts:
        sizes = options.middle // 4, options.middle
        yield from growth.of_commands([Site(folder, hands).prepare() for hands in sizes])
    if "served" in options.parts:
        yield from served.measure_served(sites, ["--uvicorn"] * options.uvicorn)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--hands", type=int, default=1_000_000, help="of the big site, with an account for ten")
    add("--small", type=int, default=10_000, help="hands of the small site")
    add("--middle", type=int, default=20_000, help="hands for the commands that read everything")
    add("--queue", type=int, default=1_600, help="players in the longest queue")
    add("--rounds", type=int, default=3, help="times that each route and task is timed")
    add("--parts", nargs="+", choices=PARTS, default=PARTS)
    add("--only", default="", metavar="TEXT", help="routes and tasks with this in their names")
    add("--keep", type=Path, metavar="FOLDER", help="keep the sites here, for the day's later runs")
    add("--uvicorn", action="store_true", help="serve under uvicorn")
    add("--json", action="store_true")
    return parser.parse_args()


def set_django_up() -> None:
    """The tests' settings hash passwords quickly: the real hash would hide any query's cost."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ["ZHANIAO_SECRET_KEY"] = secrets.token_hex(32)
    os.environ.pop("TEST_DATABASE_URL", None)
    django.setup()
    settings.ALLOWED_HOSTS = ["testserver"]
    logging.disable(logging.WARNING)  # some routes are there to be refused


def main() -> None:
    options, results = parse_options(), []
    set_django_up()
    with TemporaryDirectory() as folder:
        for result in measure(options, (options.keep or Path(folder)).absolute()):
            results.append(result)
            print(result, result.fault, file=sys.stderr if options.json else None, flush=True)
    faults = [f"{result.name} {result.fault}" for result in results if result.fault]
    if options.json:
        report = {"results": [result.as_json() for result in results], "faults": faults}
        sys.stdout.write(json.dumps(report, indent=2) + "\n")
    else:
        sys.stdout.write("\n".join([f"\n{len(faults)} faults in {len(results)}", *faults, ""]))
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
