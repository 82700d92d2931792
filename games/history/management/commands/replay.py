import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any, BinaryIO

from django.core.management import CommandError
from django.utils.translation import gettext as _

from games.history.console import ConsoleCommand
from games.history.files import Entry, entries
from games.history.outcomes import Outcome, outcome_of
from games.history.telling import tell
from games.mahjong.errors import MalformedError
from games.mahjong.records import read_record
from games.rooms.words import cause


class Command(ConsoleCommand):
    help = "Replay hand records, and tell each hand or print its outcome as JSON."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="one record, or one a line; - is standard input")
        parser.add_argument("--json", action="store_true", help="print one line for each record")
        super().add_arguments(parser)

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        read = refused = 0
        for read, entry in enumerate(entries(_open(file)), 1):
            outcome = _replay(entry)
            refused += isinstance(outcome, MalformedError) or outcome.illegal is not None
            self.stdout.write(_json(outcome) if options["json"] else _words(outcome, read, entry))
        if not read:
            raise CommandError(_("There is no record in %(file)s.") % {"file": file})
        if refused:
            message = _("Illegal or malformed records: %(refused)d of %(read)d.")
            raise CommandError(message % {"refused": refused, "read": read})


def _open(file: str) -> BinaryIO:
    try:
        return sys.stdin.buffer if file == "-" else Path(file).open("rb")
    except OSError as error:
        message = _("Cannot read %(file)s: %(reason)s")
        raise CommandError(message % {"file": file, "reason": error.strerror}) from None


def _replay(entry: Entry) -> Outcome | MalformedError:
    try:
        return outcome_of(read_record(entry.text))
    except MalformedError as error:
        return error


def _json(outcome: Outcome | MalformedError) -> str:
    if isinstance(outcome, MalformedError):
        return json.dumps({"error": str(outcome)})
    return json.dumps(outcome.summary())


def _words(outcome: Outcome | MalformedError, number: int, entry: Entry) -> str:
    heading = _("Record %(number)d, at line %(line)d") % {"number": number, "line": entry.line}
    if isinstance(outcome, MalformedError):
        story = _("Malformed: %(cause)s.") % {"cause": cause(outcome)}
    else:
        story = tell(outcome)
    return f"== {heading} ==\n{story}\n\n"
