"""The real `serve` on each site: starting, standing idle, and exporting to a reader who stalls."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import timedelta
from http.client import HTTPConnection
from urllib.parse import urlencode

from django.conf import settings
from django.utils import timezone

from accounts.models import User
from benchmarks.rig.services import PATIENCE
from benchmarks.rig.usage import cpu_seconds
from benchmarks.sizes.costs import Comparison, Cost
from benchmarks.sizes.growth import Growth, Point, peak_mib, run_command
from benchmarks.sizes.people import KEENEST
from benchmarks.sizes.routes import catch_up
from benchmarks.sizes.sites import Site
from games.history.audit.models import Audit
from tests.servers import Server
from tests.test_access import cookies_of
from zhaniao.backups import shelf

IDLE_SECONDS = 5
DAYS_EXPORTED = 14
CSRF = "x" * 32


def measure_served(sites: Sequence[Site], options: Sequence[str]) -> Iterator[Comparison | Growth]:
    times: dict[str, list[Cost]] = {}
    exports: dict[str, list[Point]] = {}
    for site in sites:
        seconds = {"migrate, with nothing to do": run_command(site.folder, "migrate")[0]}
        with _serving(site, options) as (server, cookies):
            seconds["serve, starting"] = started = cpu_seconds([server.process.pid])
            time.sleep(IDLE_SECONDS)
            idle = cpu_seconds([server.process.pid]) - started
            seconds[f"serve, idle for {IDLE_SECONDS} s"] = idle
            for name, (path, form) in _exports().items():
                exports.setdefault(name, []).append(_download(server, cookies, path, form))
        for name, spent in seconds.items():
            times.setdefault(name, []).append(Cost(max(1000 * spent, 10), 0, 0, ""))
    yield from (Comparison(name, *costs) for name, costs in times.items())
    yield from (Growth(name, "line", points) for name, points in exports.items())


def _exports() -> dict[str, tuple[str, dict[str, object] | None]]:
    first_day = timezone.localdate() - timedelta(days=100)
    days = {"first_day": first_day, "last_day": first_day + timedelta(days=DAYS_EXPORTED - 1)}
    return {
        "export of the staff log": ("/admin/moderation/staffaction/export/", {}),
        f"export of {DAYS_EXPORTED} days of the ledger": (
            "/admin/moderation/ledgerentry/export/",
            days,
        ),
        "export of a player's data": ("/me/data/", None),
    }


@contextmanager
def _serving(site: Site, options: Sequence[str]) -> Iterator[tuple[Server, str]]:
    """With the day's audit and backup done, and the keenest player as its owner for a while."""
    backup = site.folder / "backups" / shelf.new_name(shelf.DAILY)
    backup.parent.mkdir(exist_ok=True)
    backup.touch()
    with site.in_use():
        catch_up()
        audit = Audit.objects.create(day=timezone.localdate(), finished_at=timezone.now())
        keenest = User.objects.filter(pk=KEENEST)
        keenest.update(is_staff=True, is_superuser=True)
        cookies = f"{cookies_of(keenest.get())}; csrftoken={CSRF}"
        server = Server(site.folder, env={"ZHANIAO_SECRET_KEY": settings.SECRET_KEY}, args=options)
        try:
            server.wait_until_ready()
            yield server, cookies
        finally:
            server.stop()
            keenest.update(is_staff=False, is_superuser=False)
            audit.delete()
            backup.unlink()


def _download(server: Server, cookies: str, path: str, form: dict[str, object] | None) -> Point:
    """Reads nothing until the server has stopped working, and then all of it."""
    pids, headers = [server.process.pid], {"Cookie": cookies, "X-CSRFToken": CSRF}
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    body = None if form is None else urlencode(form | {"reason": "Measuring"})
    start = cpu_seconds(pids)
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as http:
        http.request("POST" if body else "GET", path, body, headers)
        response, before = http.getresponse(), -1.0
        assert "attachment" in response.getheader("Content-Disposition", ""), response.status
        while (spent := cpu_seconds(pids)) > before + 0.1:
            before = spent
            time.sleep(1)
        lines = sum(chunk.count(b"\n") for chunk in iter(lambda: response.read(2**16), b""))
    return Point(lines, max(cpu_seconds(pids) - start, 0.01), peak_mib(server.process.pid))
