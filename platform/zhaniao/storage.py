"""Static files, named by their content and compressed."""

import shutil
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.management.commands import collectstatic
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage

# Django's own pattern also matches the type imports in JSDoc comments, which may form cycles.
STATEMENT = r"(?P<head>(?:import|export)\s(?:[\w\s{},*$]+from\s*)?)"
MODULE_IMPORT = (
    rf"""(?m)(?P<matched>^{STATEMENT}["'](?P<url>\.[^"']+)["'])""",
    '%(head)s"%(url)s"',
)


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("*.js", (MODULE_IMPORT,)))
    max_post_process_passes = 20  # a pass for each level of imports

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.url = cache(super().url)  # a page asks for a dozen, each worked out at length


def collect(*, keep_old: bool) -> None:
    """With `keep_old`, a server that is running on the folder never misses a file."""
    root = Path(settings.STATIC_ROOT)
    fresh = root.with_suffix(".new") if keep_old else root
    command = collectstatic.Command()
    command.storage = StaticStorage(location=fresh)
    call_command(command, interactive=False, clear=True, verbosity=0)
    if keep_old:
        for path in [path for path in fresh.rglob("*") if path.is_file()]:
            target = root / path.relative_to(fresh)
            target.parent.mkdir(parents=True, exist_ok=True)
            path.replace(target)
        shutil.rmtree(fresh)
