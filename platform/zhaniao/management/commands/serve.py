from argparse import ArgumentParser, ArgumentTypeError
from contextlib import ExitStack, suppress
from contextvars import Context
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.urls import reverse
from django.utils.translation import gettext as _

from games.history.console import console_language
from zhaniao.addresses import lan_address, origin
from zhaniao.management.refusals import refusing_clearly
from zhaniao.starting import prepared_site

# The hosts that mean every address, and how this machine itself reaches them.
EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # noqa: S104


def port_number(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise ArgumentTypeError("must be from 0 to 65535")
    return int(text)


class Command(BaseCommand):
    help = "Migrate the database and serve the site; without REDIS_URL, its tasks too."
    requires_system_checks = []  # the worker runs them, once the data folder is ours

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> Any:
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)

    def add_arguments(self, parser: ArgumentParser) -> None:
        # zhaniao.cli passes --host and --data-dir to the settings.
        parser.add_argument("--host", help="default 127.0.0.1; 0.0.0.0 lets other devices in")
        parser.add_argument(
            "--port", type=port_number, default=8000, help="default 8000; 0 picks a free one"
        )
        parser.add_argument("--data-dir", help="where the database and the secret key are kept")
        parser.add_argument("--uvicorn", action="store_true", help="in place of Daphne")

    def handle(self, *args: Any, port: int, uvicorn: bool, **options: Any) -> None:
        if uvicorn and not (find_spec("uvicorn") and find_spec("websockets")):
            raise CommandError("--uvicorn needs: pip install 'uvicorn[standard]'")
        with suppress(KeyboardInterrupt), ExitStack() as stack:
            with refusing_clearly():
                token = stack.enter_context(prepared_site())
            self._serve("zhaniao.uvicorn_server" if uvicorn else "zhaniao.server", port, token)

    def _serve(self, module: str, port: int, token: str | None) -> None:
        # Importing the server loads the application, which reads the collected static files.
        server = import_module(module)

        if settings.METRICS_ADDRESS:
            self._export_metrics(*settings.METRICS_ADDRESS)
        host = settings.LISTEN_HOST
        site = server.SiteServer(host, port, on_ready=partial(self._announce, host, token))
        try:
            Context().run(site.serve)  # or every request would copy the locals that start-up left
        except server.ListenError as error:
            with console_language():
                message = _(
                    "Cannot listen on port %(port)d of %(host)s: %(reason)s. "
                    "Choose another with --port or --host."
                )
            raise CommandError(message % {"port": port, "host": host, "reason": error}) from None

    def _export_metrics(self, host: str, port: int) -> None:
        from zhaniao.metrics.exporter import export  # noqa: PLC0415

        try:
            export(host, port)
        except OSError as error:
            with console_language():
                message = _("Cannot listen at ZHANIAO_METRICS: %(reason)s")
            raise CommandError(message % {"reason": error.strerror}) from None

    def _announce(self, host: str, token: str | None, port: int) -> None:
        here = origin("http", EVERY_ADDRESS.get(host, host), port)
        with console_language():
            lines = [_("Zhaniao is ready at %s") % here]
            if settings.SITE_URL:
                lines.append(_("Players open %s") % settings.SITE_URL)
            elif host in EVERY_ADDRESS and (address := lan_address()):
                lines.append(_("Phones on this network open %s") % origin("http", address, port))
            if token:
                link = (settings.SITE_URL or here) + reverse("create_owner", args=[token])
                lines.append(_("Create the owner's account with this one-time link: %s") % link)
            lines.append(_("Data folder: %s") % settings.DATA_DIR)
            lines.append(_("Press Ctrl-C to stop."))
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
