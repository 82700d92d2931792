"""Every Celery task, with the same work waiting for it on each site."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any
from unittest.mock import patch

from django.db.models import F

from benchmarks.sizes.costs import Comparison, compare, undone
from benchmarks.sizes.people import KEENEST
from benchmarks.sizes.routes import catch_up, same_deals
from benchmarks.sizes.sites import Site
from games.history.audit.models import Audit
from games.moderation.models import Bookmark
from games.moderation.takings import SLICE
from games.rooms import matching, queue
from games.rooms.friends import founding
from tests.games.rooms.helpers import end_hand, queued, room, set_gold, table_of
from zhaniao.celery import app


def compare_tasks(sites: Sequence[Site], rounds: int, only: str) -> Iterator[Comparison]:
    """A task that takes arguments and is not in `WORK` fails, so none can be left out."""
    app.loader.import_default_modules()
    names = sorted(name for name in app.tasks if only in name and not name.startswith("celery."))
    with same_deals(), patch("games.history.audit.running.SLICE_SECONDS", 0):
        for name in names:
            with ExitStack() as stack:
                works = []
                for site in sites:
                    stack.enter_context(undone(site))
                    catch_up()
                    arguments = WORK.get(name.rpartition(".")[2], tuple)()
                    works.append((site, partial(app.tasks[name].run, *arguments)))
                yield compare(name, works, rounds)


def _four_in_the_queue() -> tuple[int]:
    set_gold(KEENEST, 20_000)
    queue.join(KEENEST, room())
    queued(room(), 20_000, 20_000, 20_000)
    return (room().pk,)


def _an_ended_hand() -> tuple[()]:
    matching.match(*_four_in_the_queue())
    end_hand(table_of(KEENEST))
    return ()


def _a_slice_of_entries() -> tuple[()]:
    Bookmark.objects.filter(task="takings").update(position=F("position") - SLICE)
    return ()


WORK: dict[str, Callable[[], tuple[Any, ...]]] = {
    "match_room": _four_in_the_queue,
    "settle_hands": _an_ended_hand,
    "advance": lambda: (founding.open_practice(KEENEST, "hunan").pk,),
    "audit_slice": lambda: (Audit.objects.create().pk, 0, 0),
    "add_up_takings": _a_slice_of_entries,
    "flag_pairs": lambda: ([KEENEST],),
}
"""By the last part of a task's name: sets up its work, and returns its arguments."""
