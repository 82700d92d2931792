from games.history.audit import running
from games.history.audit.models import Audit


def differences():
    """What a whole audit finds."""
    audit, found = Audit(), []
    while not audit.finished_at:
        found += running.advance(audit)
    return [difference.message % difference.params for difference in found]
