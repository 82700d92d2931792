"""Extract the translatable strings and compile the catalogues. Needs gettext.

The compiled catalogues are committed, so that installing and running need no gettext.
With --check, nothing is changed, and a stale catalogue is an error.
"""

import argparse
import re
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.conf import settings
from django.core.management import call_command

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ("accounts", "games", "platform", "static", "templates")
CATALOGUES = Path("platform/zhaniao/locale/zh_Hans/LC_MESSAGES")


def gettext_tool(*command: str | Path) -> str:
    return subprocess.check_output(command, encoding="utf-8")  # noqa: S603


def build(workspace: Path) -> list[Path]:
    """Up-to-date .po and .mo files, made in a copy of the sources."""
    for name in SOURCES:
        shutil.copytree(ROOT / name, workspace / name, ignore=shutil.ignore_patterns("locale"))
    folder = shutil.copytree(ROOT / CATALOGUES, workspace / "locale/zh_Hans/LC_MESSAGES")
    for domain in ("django", "djangojs"):
        with chdir(workspace):
            options = ["--no-location", "--no-obsolete", "--no-wrap", "--verbosity=0"]
            call_command("makemessages", "--locale=zh_Hans", f"--domain={domain}", *options)
        po = folder / f"{domain}.po"
        po.write_bytes(re.sub(rb'"POT-Creation-Date: .*\n', b"", po.read_bytes()))
        gettext_tool("msgfmt", "--check-format", "--output-file", po.with_suffix(".mo"), po)
    return sorted(folder.iterdir())


def unfinished(po: Path) -> str:
    """The entries that are untranslated or only guessed at, without the header."""
    found = (gettext_tool("msgattrib", kind, po) for kind in ("--untranslated", "--only-fuzzy"))
    return "".join(entries.partition("\n\n")[2] for entries in found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    settings.configure()
    django.setup()
    faults = []
    with TemporaryDirectory() as workspace:
        for built in build(Path(workspace)):
            name = CATALOGUES / built.name
            if not check:
                shutil.copyfile(built, ROOT / name)
            elif not (ROOT / name).exists() or (ROOT / name).read_bytes() != built.read_bytes():
                faults.append(f"{name} is out of date: run `make messages`.")
            if built.suffix == ".po" and (entries := unfinished(built)):
                faults.append(f"Translate these in {name}, then run `make messages`:\n\n{entries}")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
