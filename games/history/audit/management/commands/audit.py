from typing import Any

from django.core.management import CommandError
from django.db import connection
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from tqdm import tqdm

from games.history.audit.checks import CHECKS, final_ids
from games.history.audit.models import Audit
from games.history.audit.running import advance
from games.history.console import ConsoleCommand


class Command(ConsoleCommand):
    help = "Recompute every balance and every settlement. Exits with 1 on any difference."

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        if Audit._meta.db_table not in connection.introspection.table_names():
            where = {"database": connection.settings_dict["NAME"]}
            raise CommandError(_("There is no site in the database %(database)s.") % where)
        audit = Audit(final=final_ids())
        total = sum(check.after(0).count() for check in CHECKS)
        with tqdm(total=total, unit="", mininterval=0.5, disable=not verbosity) as progress:
            while not audit.finished_at:
                for difference in advance(audit):
                    progress.clear()
                    self.stdout.write(str(difference))
                progress.total = max(total, audit.rows)
                progress.update(audit.rows - progress.n)
        audit.save()
        if count := audit.difference_count:
            message = ngettext("%(count)s difference found.", "%(count)s differences found.", count)
            raise CommandError(message % {"count": count})
        self.stdout.write(_("The books agree: %(rows)s rows checked.") % {"rows": audit.rows})
